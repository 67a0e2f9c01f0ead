//! Forms and URLs for the user, and what the user does with them.

use serde_json::{Map, Value, json};

use super::{
    calls::Call,
    questions::Question,
    script::Script,
    values::{Drawn, merge},
};
use crate::protocol::message::{ELICITATION, question_params};

/// The one form of a conversation. The application gives every request the same answer, so all have the same fields.
#[derive(Clone)]
pub struct Form {
    schema: Value,
    action: Value,
    /// A pattern for the content of an accepted form.
    content: Value,
    is_plain: bool,
}

impl Script<'_> {
    pub fn elicitation_question(&mut self) -> Question {
        let form = self.form();
        let before = self.choices.made.len();
        let mut answer = json!({"result": {"action": form.action}});
        let mut params = if self.choices.has("url-mode") {
            self.within("url-mode", Self::url_params)
        } else {
            if form.action == "accept" && form.content != json!({}) {
                answer["result"]["content"] = form.content;
            }
            let mut params = self.draw_named("elicitation.ByForm", "params", &["requestedSchema"]);
            params.set("requestedSchema", Drawn { value: form.schema.clone(), pattern: form.schema });
            // It is the default.
            params.overlook("mode");
            params
        };
        params.overlook("_meta");
        let has_varied = !form.is_plain || self.choices.has_varied_since(before);
        Question { method: ELICITATION, params: has_varied.then_some(params), answer }
    }

    /// The error -32042. A client may also show the URLs to its user, and then call again.
    pub fn demand_url_visit(&mut self, call: &Call) {
        self.form();
        self.state.untaken.insert(ELICITATION);
        let draw = |place: usize| self.within(&place.to_string(), Self::url_params);
        let visits = Drawn::list(Vec::from_iter([0, 1].into_iter().map(draw)));
        let error = json!({"code": -32042, "message": "Sign in first", "data": {"elicitations": visits.value}});
        self.step(self.aimed(json!({"reply": {"error": error}}), call));
        self.set_up(json!({"client": {"errors": true}}));
        let told = json!({"error": {"code": -32042, "data": {"elicitations": visits.pattern}}});
        let returns = json!({"$either": [told, {"ok": "$present"}]});
        let rule = "jsonrpc/error-code-and-data-reach-application";
        self.step(json!({"await": call.name, "returns": returns, "rule": rule}));
    }

    fn form(&mut self) -> Form {
        if self.state.form.is_none() {
            self.state.form = Some(self.at("form", Self::set_up_form));
        }
        self.state.form.clone().expect("it has just been set")
    }

    fn url_params(&mut self) -> Drawn {
        self.setup["client"]["elicitation"]["modes"] = json!(["form", "url"]);
        let mut params = self.draw_named("elicitation.ByUrl", "params", &["url", "elicitationId"]);
        params.set("url", Drawn::exact("https://example.invalid/sign-in?a=b%20c#d".into()));
        if self.cell.revision.has_handshake() {
            params.set("elicitationId", Drawn::exact(format!("sign-in-{}", self.mark()).into()));
        }
        params
    }

    fn set_up_form(&mut self) -> Form {
        self.set_up(json!({"client": {"elicitation": {}}}));
        let plain = question_params(ELICITATION).unwrap_or_default()["requestedSchema"].take();
        let plain =
            Form { schema: plain, action: "accept".into(), content: json!({"colour": "green"}), is_plain: true };
        if !self.can("setup") {
            return plain;
        }
        let before = self.choices.made.len();
        self.state.keeps_text_short = true;
        let fills_defaults = self.choices.has("filled-defaults");
        let mut form = Form {
            schema: json!({"type": "object", "properties": {}}),
            content: json!({}),
            is_plain: false,
            ..plain.clone()
        };
        let mut entered = Map::new();
        for place in self.filled_places(5) {
            self.within(&place.to_string(), |script| script.add_field(&mut form, &mut entered, fills_defaults));
        }
        self.state.keeps_text_short = false;
        if self.choices.has_varied_since(before) {
            self.set_up(json!({"client": {"elicitation": {"content": entered, "defaults": fills_defaults}}}));
        } else {
            form = plain;
        }
        if let Some(refusal) = self.choices.variant("form-refusal") {
            self.set_up(json!({"client": {"elicitation": {"action": refusal.value}}}));
            form.action = refusal.value.clone();
        }
        form
    }

    fn add_field(&mut self, form: &mut Form, entered: &mut Map<String, Value>, fills_defaults: bool) {
        let key = self.key(form.schema["properties"].as_object().expect("a form has properties"));
        let mut field = self.pooled("form-fields");
        let (mut schema, answers) = (field["schema"].take(), field["answers"].take());
        for member in ["title", "description"] {
            let detail = || (format!("field.{member}"), format!("`{member}` in a field"));
            if self.choices.has_one("optional-members", member, detail) {
                schema[member] = format!("Text {}", self.mark()).into();
            }
        }
        if self.choices.has("form-defaults") {
            schema["default"] = self.within("form-defaults", |script| script.one_answer(&answers));
        }
        if !self.choices.has("blank-field") {
            let answer = self.one_answer(&answers);
            entered.insert(key.clone(), answer.clone());
            form.content[&key] = answer;
            if self.choices.has("required-field") {
                merge(&mut form.schema, json!({"required": [key]}));
            }
        } else if let Some(default) = schema.get("default").filter(|_| fills_defaults) {
            form.content[&key] = default.clone();
        }
        form.schema["properties"][&key] = schema;
    }
}
