//! The `program` key: which library the Python program uses, and what that rules out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::Settings;
use super::reader::Reader;
use crate::knn::{DistanceTies, Method, VoteTies};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Program {
    #[default]
    Numpy,
    ScikitLearn,
}

impl Program {
    /// The settings of a lab that names none, so that its key is what students see on their screens.
    pub(super) fn default_method(self) -> Method {
        match self {
            Self::Numpy => Method::default(),
            Self::ScikitLearn => Method {
                vote_ties: VoteTies::LowestLabel,
                ..Method::default()
            },
        }
    }
}

impl Reader<'_> {
    /// Refuses each of a trial's own settings that the program's library lacks.
    pub fn check_library(&mut self, settings: &Settings, method: Method) {
        if self.program != Program::ScikitLearn {
            return;
        }

        if let (VoteTies::Nearest, Some(typed)) =
            (method.vote_ties, self.optional(&settings.vote_ties))
        {
            self.mistake(
                &typed.place,
                "scikit-learn cannot give a tied vote to the nearest row's class",
                "remove `vote_ties`, so that it goes to the lowest label, or use `program: numpy`",
            );
        }
        if let (DistanceTies::All, Some(typed)) =
            (method.distance_ties, self.optional(&settings.distance_ties))
        {
            self.mistake(
                &typed.place,
                "scikit-learn always takes exactly K rows, however many tie with the K-th",
                "remove `distance_ties`, or use `program: numpy`",
            );
        }
    }
}
