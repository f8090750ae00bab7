//! The function that gives the score by which the program chooses K.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Inputs, literal};
use crate::experiment::Program;
use crate::knn::{ScoreName, Scoring};

/// A function of the truth and the predictions.
#[derive(Clone, PartialEq, Serialize, JsonSchema)]
pub struct Scorer {
    /// Its name.
    pub function: String,
    /// The score.
    score: ScoreName,
    /// The value in `y` of the class that it is about, unless it is about them all.
    positive: Option<String>,
    /// scikit-learn's function for it.
    pub library_function: &'static str,
    /// Whether the program defines it, rather than only importing it.
    pub is_defined: bool,
}

impl Scorer {
    pub fn new(inputs: Inputs, scoring: Scoring) -> Self {
        let library_function = library_function(scoring.name);
        let is_defined = inputs.library == Program::Numpy || scoring.name.is_per_class();

        // Tasks may score other classes than the example does.
        let evaluations = inputs
            .trials
            .iter()
            .flat_map(|solved| &solved.trial.evaluate);
        let mut scorings = evaluations.map(|evaluate| evaluate.scoring);
        let first = scorings.find(|other| other.name == scoring.name);
        let suffix = match scoring.class() {
            class if class == first.and_then(Scoring::class) => String::new(),
            Some(class) => format!("_{class}"),
            None => "_macro".into(),
        };

        Self {
            function: match is_defined {
                true => format!("find_{}{suffix}", scoring.name.key()),
                false => library_function.into(),
            },
            score: scoring.name,
            positive: scoring.class().map(|class| literal::label(inputs, class)),
            library_function,
            is_defined,
        }
    }
}

fn library_function(score: ScoreName) -> &'static str {
    match score {
        ScoreName::Accuracy => "accuracy_score",
        ScoreName::BalancedAccuracy => "balanced_accuracy_score",
        ScoreName::Precision => "precision_score",
        ScoreName::Recall => "recall_score",
        ScoreName::F1 => "f1_score",
        ScoreName::Rmse => "root_mean_squared_error",
        ScoreName::Mae => "mean_absolute_error",
        ScoreName::R2 => "r2_score",
    }
}
