//! Log messages, progress, and notifications that the client does not know.

use serde_json::{Value, json};

use super::{calls::Wish, script::Script, values::Drawn};
use crate::{
    legal::{LOG_LEVELS, rank},
    protocol::{
        Side,
        message::{LOG, PROGRESS},
        schema::Subject,
    },
};

/// Where the server sends a notification.
#[derive(Clone, Copy)]
pub enum Channel {
    /// Inside the open call at this place.
    Call(usize),
    GetStream,
}

impl Script<'_> {
    pub fn channel(&mut self, wish: Wish) -> Channel {
        if self.is_http() && self.can("requests") && self.is_outside_a_call() {
            self.await_get_stream();
            return Channel::GetStream;
        }
        Channel::Call(self.call_for(wish))
    }

    pub fn notify(&mut self, channel: Channel, notification: Value) {
        match channel {
            Channel::Call(at) => self.step_inside(at, json!({"send": notification})),
            Channel::GetStream => self.step(json!({"send": notification, "to": "stream"})),
        }
    }

    pub fn log(&mut self) {
        self.declare(json!({"logging": {}}));
        let channel = self.channel(Wish { log: self.cell.revision.is_modern(), ..Wish::default() });
        let mut patterns = Vec::new();
        for place in self.choices.places(3) {
            let params = self.within(&place.to_string(), Self::log_params);
            let times = 1 + usize::from(self.within(&place.to_string(), |script| script.choices.has("repeated-item")));
            for _ in 0..times {
                self.notify(channel, json!({"method": LOG, "params": params.value}));
                patterns.push(json!({"params": params.pattern}));
            }
        }
        self.take("notification", LOG, patterns, "logging/reaches-application");
    }

    fn log_params(&mut self) -> Drawn {
        let lowest = self.state.level;
        let level = match self.pooled_where("log-levels", |level| rank(level) >= Some(lowest)) {
            Value::Null => LOG_LEVELS[lowest.max(1)].into(),
            level => level,
        };
        let mut params = self.draw_message(Subject::Notification(Side::Server, LOG), &["level"]);
        params.set("level", Drawn::exact(level));
        let data = Drawn::exact(self.within("data", Self::any_json));
        if data.value.is_null() {
            params.set_optional("data", data)
        } else {
            params.set("data", data)
        }
        params.overlook("_meta");
        params
    }

    pub fn set_level(&mut self) {
        self.make_room(false);
        self.declare(json!({"logging": {}}));
        let level = Some(self.pooled("log-levels")).filter(|level| !level.is_null()).unwrap_or("info".into());
        self.state.level = rank(&level).unwrap_or_default();
        self.step(json!({"do": {"request": {"method": "logging/setLevel", "params": {"level": level}}}}));
    }

    pub fn progress(&mut self) {
        let at = self.call_for(Wish { progress: true, ..Wish::default() });
        self.progress_of(at);
    }

    pub fn progress_of(&mut self, at: usize) {
        let call = &self.state.calls[at];
        let token = format!("${}.params._meta.progressToken", call.retry.as_ref().unwrap_or(&call.name));
        let mut patterns = Vec::new();
        for place in self.choices.places(3) {
            let mut params = self.within(&place.to_string(), |script| script.progress_params(at));
            params.value["progressToken"] = token.as_str().into();
            self.step_inside(at, json!({"send": {"method": PROGRESS, "params": params.value}}));
            patterns.push(json!({"params": params.pattern}));
        }
        self.take("notification", PROGRESS, patterns, "jsonrpc/keeps-defined-members");
    }

    fn progress_params(&mut self, at: usize) -> Drawn {
        let earlier = self.state.calls[at].progress;
        let step = self.pooled_where("progress-values", |step| earlier.is_none() || step != 0).as_f64().unwrap_or(1.0);
        let progress = earlier.unwrap_or(0.0) + step;
        self.state.calls[at].progress = Some(progress);
        let own = ["progressToken", "progress", "total"];
        let mut params = self.draw_message(Subject::Notification(Side::Server, PROGRESS), &own);
        params.set("progress", Drawn::exact(shortest(progress)));
        if let Some(rest) = self.pooled("progress-total").as_f64() {
            params.set("total", Drawn::exact(shortest(progress + rest)));
        }
        params.overlook("_meta");
        params
    }

    pub fn notify_of_unknown(&mut self) {
        let channel = self.channel(Wish::default());
        let mut notification = json!({"method": "notifications/com.example/surprise"});
        let detail = || ("notification.params".to_owned(), "params in it".to_owned());
        if self.choices.has_one("optional-members", "params", detail) {
            notification["params"] = self.within("params", Self::any_object);
        }
        let is_batch = self.choices.has("batch");
        self.notify(channel, if is_batch { json!([notification]) } else { notification });
    }
}

/// A whole number without a fraction.
fn shortest(number: f64) -> Value {
    if number.fract() == 0.0 { (number as u64).into() } else { number.into() }
}
