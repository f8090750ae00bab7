//! The predictions and scores that `build` prints, a line each.

use crate::dataset::Dataset;
use crate::diagnostic::{printable, shorten};
use crate::experiment::Experiment;
use crate::knn::ScoreName;
use crate::names;
use crate::report::Scores;
use crate::solve::{Deal, Solution, SolvedTrial, Working};

// The report has it all, so a summary keeps to a few lines for each task.
const LISTED_POINTS: usize = 3;
const LISTED_KS: usize = 20;
const POINT_CHARS: usize = 50;
const LINE_CHARS: usize = 150;

pub fn summary(experiment: &Experiment, solution: &Solution) -> String {
    let mut text = String::new();
    for solved in solution.trials(experiment) {
        let id = solved.trial.id;
        let name = match id.task_number() {
            Some(number) => format!("task {number}"),
            None => "example".to_owned(),
        };

        let mut lines = point_lines(&experiment.dataset, solved.workings());
        lines.extend(score_line(solved));
        lines.extend(
            id.task()
                .and_then(|task| solution.deal(task))
                .map(deal_line),
        );

        for line in lines {
            text += &format!("  {name:8} {}\n", printable(&shorten(&line, LINE_CHARS)));
        }
    }
    text
}

fn point_lines(dataset: &Dataset, workings: &[Working]) -> Vec<String> {
    let mut lines = Vec::new();
    for working in workings.iter().take(LISTED_POINTS) {
        let point = shorten(&working.point.to_string(), POINT_CHARS);
        let ks = 0..working.neighbourhoods().count().min(LISTED_KS);
        let verdicts: Vec<String> = ks.map(|at| verdict(dataset, working, at)).collect();
        lines.push(format!("{point}: {}", verdicts.join(", ")));
    }
    if workings.len() > LISTED_POINTS {
        lines.push(format!("and {} more", workings.len() - LISTED_POINTS));
    }
    lines
}

fn verdict(dataset: &Dataset, working: &Working, at: usize) -> String {
    let tie = if working.rests_on_a_tie(at) {
        " (on a tie)"
    } else {
        ""
    };
    let k = working.neighbourhood(at).k;
    format!("K={k} {}{tie}", working.prediction_text(dataset, at))
}

fn score_line(solved: SolvedTrial) -> Option<String> {
    let scores = Scores::of(solved)?;
    let result = scores.outcome.result();

    let name = scores.name();
    let value = format!("{} {}", name.key(), scores.show(&result.value));
    let counts = format!("{} of {} correct", result.correct, result.tested);
    let mut line = format!("best K={}: ", scores.best_k());
    line += &match name {
        ScoreName::Accuracy => counts,
        _ if name.is_for_regression() => value,
        _ => format!("{value}%, {counts}"),
    };
    if scores.evaluate.tuning.is_some() {
        line += " on the test rows";
    }
    Some(line)
}

fn deal_line(deal: &Deal) -> String {
    let note = if deal.guessable {
        "; the data allow only one set of answers, so it can be guessed"
    } else if deal.mixed {
        "; points where K makes no difference are mixed in, so that guessing does not pay"
    } else {
        ""
    };
    let students = names::count(deal.by_student.len(), "student");
    format!("personal points for {students}{note}")
}
