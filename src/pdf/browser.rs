//! Printing by the DevTools protocol.

use std::io;
use std::path::Path;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::process::Process;

const TIME_TO_START: Duration = Duration::from_secs(60);
/// The sheets of the largest roster are one document.
const TIME_TO_PRINT: Duration = Duration::from_secs(20 * 60);
const A4_WIDTH_INCHES: f64 = 210.0 / 25.4;
const A4_HEIGHT_INCHES: f64 = 297.0 / 25.4;

/// Settles once the images and the font are decoded. Asking for a size starts the layout, and with
/// it the font.
const LOADED: &str = "
    new Promise((loaded) => document.readyState == 'complete' ? loaded() : onload = loaded)
        .then(() => document.body?.offsetHeight)
        .then(() => document.fonts.ready)";

/// A browser with one tab, which shows each page in turn.
pub struct Browser {
    process: Process,
    last_id: u64,
    tab: Option<Tab>,
}

struct Tab {
    session: Value,
    frame: Value,
}

impl Browser {
    pub fn start(program: &Path) -> io::Result<Self> {
        let mut browser = Self {
            process: Process::start(program)?,
            last_id: 0,
            tab: None,
        };

        let mut created = browser.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let target = created["targetId"].take();
        let attachment = json!({ "targetId": target, "flatten": true });
        let mut attached = browser.call("Target.attachToTarget", attachment)?;

        browser.tab = Some(Tab {
            session: attached["sessionId"].take(),
            // A tab's main frame has the tab's id.
            frame: target,
        });
        Ok(browser)
    }

    /// The page is handed over as text, so the browser reads no file.
    pub fn print(&mut self, html: &str) -> io::Result<Vec<u8>> {
        let frame = self.tab.as_ref().map(|tab| &tab.frame);
        let content = json!({ "frameId": frame, "html": html });
        self.call("Page.setDocumentContent", content)?;

        let wait = json!({ "expression": LOADED, "awaitPromise": true });
        self.call("Runtime.evaluate", wait)?;

        let settings = json!({
            "paperWidth": A4_WIDTH_INCHES,
            "paperHeight": A4_HEIGHT_INCHES,
            "preferCSSPageSize": true,
            "printBackground": true,
            "generateTaggedPDF": true,
            "generateDocumentOutline": true,
        });
        let printed = self.call("Page.printToPDF", settings)?;
        let data = printed["data"].as_str();
        data.and_then(|data| BASE64_STANDARD.decode(data).ok())
            .ok_or_else(|| io::Error::other("it gave no PDF"))
    }

    /// Asks the tab or, until there is one, the browser.
    fn call(&mut self, method: &str, parameters: Value) -> io::Result<Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        let mut timeout = TIME_TO_START;
        if let Some(tab) = &self.tab {
            request["sessionId"] = tab.session.clone();
            timeout = TIME_TO_PRINT;
        }
        self.process.send(&request.to_string())?;

        loop {
            let mut reply: Value = serde_json::from_slice(&self.process.receive(timeout)?)?;
            if reply["method"] == "Inspector.targetCrashed" {
                return Err(io::Error::other("it crashed on a page"));
            }
            if let Some(message) = reply["error"]["message"].as_str() {
                return Err(io::Error::other(message));
            }
            if reply["id"] == self.last_id {
                return Ok(reply["result"].take());
            }
        }
    }
}
