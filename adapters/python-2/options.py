"""The SDK's options beyond its defaults, by the names that cases give them."""
