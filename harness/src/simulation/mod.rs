//! Joins the reference client to the fake server in memory, under a virtual clock.
