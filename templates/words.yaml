# Everything that a lab says. Your own words.yaml lists only the entries that it changes.
#
# An entry is Markdown. A name in braces is filled in: move it or leave it out as your language
# needs. An entry that has {count} or plural forms may have any of your language's forms (zero, one,
# two, few, many, other), and forms for exact numbers (1, 2). `other` is required.

# ---- Titles and the labels of plots. These are plain text.
language: en
contents: Contents
sheets: Personal sheets

objective_title: Objective
theory_title: Theory
dataset_title: Dataset
algorithm_title: Algorithm
example_title: Worked example
evaluation_title: Evaluation
program_title: Program
output_title: Output
tasks_title: Tasks
regions_title: Decision regions
observations_title: Observations
insights_title: Key insights
result_title: Result

k: K
test_point: Test point
outline: As far as the K-th neighbour
votes: Votes
weight: Total weight
accuracy: Accuracy (%)
balanced_accuracy: Balanced accuracy (%)
precision: Precision (%)
recall: Recall (%)
f1: F1 (%)
rmse: RMSE
mae: MAE
r2: R²
axis_true: '{target}, true'
axis_predicted: '{target}, predicted'
no_error: No error
held_out: Held-out rows
fold_mean: Mean of the folds
training: Training rows
best_k: Best K

# ---- Lists and names, which fill the sentences below.
list_middle: '{first}, {last}'
list_and: '{first} and {last}'
list_or: '{first} or {last}'
list_more: '{first} and {count} more'
# A variant serves where the last item has one of the beginnings listed, as Spanish has "e" for "y"
# before `i hi`. An exception follows them, with a minus sign: `-hie`. `$` is the item's end.
list_and_variant: '{first} and {last}'
list_and_variant_before: ''
list_or_variant: '{first} or {last}'
list_or_variant_before: ''

# {rows}. Rows that have ids go by those alone. {Rows} opens a sentence.
rows:
  one: row {numbers}
  other: rows {numbers}
rows_opening:
  one: Row {numbers}
  other: Rows {numbers}

# {ks}
ks_listed: K = {values}
ks_range: K = {low} to {high}
ks_many: '{count} values of K from {low} to {high}'

# {settings} and {changes} are lists of these.
metric_euclidean: Euclidean distance
metric_manhattan: Manhattan distance
metric_chebyshev: Chebyshev distance
metric_minkowski: Minkowski distance with p = {p}
metric_cosine: cosine distance
metric_hamming: Hamming distance
scaling_none: no scaling
scaling_minmax: min–max scaling
scaling_zscore: z-score scaling
weights_uniform: equal votes
weights_inverse: votes weighted by 1/d
weights_inverse_square: votes weighted by 1/d²
distance_ties_row_order: exactly K neighbours (in row order where they tie)
distance_ties_all: every row as near as the K-th for a neighbour
vote_ties_changed: tied votes going to {rule}

# {rule}
vote_ties_nearest: the tied class with the nearest member
vote_ties_lowest_label: the tied class whose label sorts first

# {split}
split_leave_one_out: leave-one-out cross-validation
split_folds: stratified {folds}-fold cross-validation
split_holdout:
  one: one held-out row
  other: '{count} held-out rows'
split_test_rows:
  one: one held-out row
  other: '{count} held-out rows'
split_test_file:
  one: one separate test row
  other: '{count} separate test rows'

# {score}, and {value} where the score is the accuracy.
score_accuracy: the accuracy
score_balanced_accuracy: the balanced accuracy
score_precision: the precision for {positive}
score_recall: the recall for {positive}
score_f1: the F1 score for {positive}
score_macro_precision: the macro-averaged precision
score_macro_recall: the macro-averaged recall
score_macro_f1: the macro-averaged F1 score
score_rmse: the RMSE
score_mae: the MAE
score_r2: R²
score_counted: '{value} ({correct} of {tested})'

# ---- Tables.
column_row: Row
column_name: Name
column_feature: Feature
column_values: Values
column_minimum: Minimum
column_range: Range
column_mean: Mean
column_deviation: Standard deviation
column_rank: Rank
column_difference: Δ {feature}
column_squares: Sum of squares
column_powers: Sum of powers
column_product: Dot product
column_length: Length
column_distance: Distance
column_weight: Weight
column_votes: Votes
column_from_k: From K
column_neighbours: Neighbours
column_total_weight: Total weight
column_total_weights: Total weights
column_k: K
column_at_k: K = {k}
column_point: Point
column_points: Points
column_prediction: Prediction
column_correct: Correct of {count}
column_accuracy: Accuracy
column_balanced_accuracy: Balanced accuracy
column_mean_accuracy: Mean accuracy
column_mean_balanced_accuracy: Mean balanced accuracy
column_mean_precision: Mean precision
column_mean_recall: Mean recall
column_mean_f1: Mean F1
column_training_accuracy: Training accuracy
column_training_balanced_accuracy: Training balanced accuracy
column_training_precision: Training precision
column_training_recall: Training recall
column_training_f1: Training F1
column_rmse: RMSE
column_mae: MAE
column_r2: R²
column_mean_rmse: Mean RMSE of the folds
column_mean_mae: Mean MAE of the folds
column_mean_r2: Mean R² of the folds
column_training_rmse: Training RMSE
column_training_mae: Training MAE
column_training_r2: Training R²
column_model: Model
column_true_value: True value
column_error: Error
column_on_a_tie: On a tie
column_lowest_label: Correct by scikit-learn's rule
column_class: Class
column_true_class: True class
column_predicted: Predicted
column_rows: Rows
column_precision: Precision
column_recall: Recall
column_f1: F1
column_question: Question
column_find: Find
column_marks: Marks
column_answer: Answer
column_classes_for: Classes for {ks}
column_share: Share
column_example: Worked example
column_task: This task
column_part: Part

cell_more: … and {count} more
cell_range: '{low} to {high}'
cell_percent: '{percent}%'
cell_training_mean: Always the training mean
cell_constant: 0, so divide by 1
cell_on_a_tie: '{class} (on a tie)'
# The column to predict, in a table without a header.
unnamed_label: class

# ---- Headings.
heading_default: Classification with K nearest neighbours
heading_numbered: 'Experiment {number}: {title}'
heading_logo: Logo
heading_name: 'Name:'
heading_number: 'Number:'
heading_sheet: Sheet for {student}
heading_key: Key for {student}

# ---- Objective.
objective_classify: >-
  To classify new points with the K-nearest-neighbours (KNN) algorithm, working out every distance
  and every vote, and to see how the answer depends on {factors}.
objective_draw: >-
  To draw the boundary between the classes that the K-nearest-neighbours (KNN) algorithm predicts.
objective_evaluate: >-
  To measure how well a K-nearest-neighbours (KNN) classifier predicts rows that it has not seen,
  and to choose K on that evidence.
objective_evaluate_too: >-
  Also, to measure how well the classifier predicts rows that it has not seen, and to choose K on
  that evidence.
factor_k: K
factor_metric: the metric
factor_scaling: the scaling
factor_weights: the weight of a vote
factor_place: where the point lies

# ---- Theory.
theory_idea: >-
  KNN rests on one idea: things that are alike tend to belong together. To classify a new point, it
  finds the K labelled rows that lie nearest and lets them vote. It is a **lazy** learner, since
  training only stores the rows and all the work waits until a point arrives. It is also
  **non-parametric**: it fits no equation, so the border between two classes can take whatever shape
  the data give it.
theory_distance:
  one: >-
    **Distance.** Write $x$ for a row and $q$ for the new point, each with $n = {count}$ feature.
  other: >-
    **Distance.** Write $x$ for a row and $q$ for the new point, each with $n = {count}$ features.
theory_euclidean: 'Euclidean distance is the length of the straight line between them:'
theory_manhattan: 'Manhattan distance adds up the gaps, like a walk along city blocks:'
theory_chebyshev: 'Chebyshev distance is the widest gap in any one feature:'
theory_minkowski: >-
  Minkowski distance raises each gap to a power $p$, here {exponents}. With $p = 1$ it is Manhattan
  distance and with $p = 2$ Euclidean; the larger $p$ is, the more the widest gap counts:
theory_cosine: >-
  Cosine distance compares directions and ignores size. It is 0 for vectors that point the same way,
  1 at a right angle and 2 for opposite ones. Where either vector is zero, it is taken as 1:
theory_hamming: >-
  Hamming distance counts the features in which they differ, by however much. Each bracket is 1 if
  true and 0 if false:
theory_text: >-
  Text cannot be subtracted, so a text feature differs by 0 where the values match and by 1 where
  they do not.
theory_text_unscaled: It is never scaled.
theory_scaling: >-
  **Scaling.** A feature with large numbers would outweigh the others, so each is first brought to a
  common scale.
theory_minmax: "Min–max scaling maps a feature's least value to 0 and its greatest to 1:"
theory_zscore: 'Z-score scaling counts standard deviations from the mean. Over $N$ training rows:'
theory_fitting: >-
  These numbers come from the training rows alone. A new point is scaled with the same ones, even if
  that puts it outside their range.
theory_vote: '**The vote.**'
theory_equal_votes: >-
  With equal votes, each of the K neighbours casts one for its own class, and the class with the
  most wins.
theory_weighted_votes: >-
  In a weighted vote, a near neighbour counts for more than a far one, and the class with the
  largest total weight wins:
theory_or: or
theory_zero_distance: >-
  A neighbour at distance 0 would have an infinite weight. If there are any, they alone vote, with
  one vote each.
theory_ties_all: >-
  **Ties.** Every row as near as the K-th takes part, so there can be more than K neighbours.
theory_ties_vary: A task may treat such rows otherwise.
theory_ties_row_order: >-
  **Ties.** Rows at the same distance keep the order of the table, and exactly K rows are taken.
theory_tied_vote: A tied vote goes to {rule}.
theory_tied_vote_varies: A tied vote goes to {rule}, unless a task says otherwise.
theory_conventions: >-
  These rules are conventions, and another program may follow others, so a prediction that rests on
  a tie deserves less trust.

# ---- Dataset.
dataset_size:
  one: The dataset has one row, with {features} and a class.
  other: The dataset has {count} rows, each with {features} and a class.
dataset_features:
  one: one feature
  other: '{count} features'
dataset_classes:
  1: Every row is of the class {classes}, so every prediction will be too.
  other: The {count} classes are {classes}.
dataset_class:
  one: '{name} ({count} row)'
  other: '{name} ({count} rows)'
dataset_first_rows: The table shows the first {count} rows.
dataset_first_features: There is room for only the first {count} features.
dataset_file: '**How the file was read.** The rows come from {file}.'
dataset_workbook: '**How the file was read.** The rows come from the sheet {sheet} of {file}.'
dataset_no_header: It has no header.
dataset_columns:
  one: The class is in the column {label}, and the feature is {features}.
  other: The class is in the column {label}, and the features are {features}.
dataset_text_features:
  one: One feature holds text.
  other: '{count} features hold text.'
dataset_decimal_commas: Commas in numbers are read as decimal marks.
dataset_skipped:
  one: One line of the file is not part of the table, and was skipped.
  other: '{count} lines of the file are not part of the table, and were skipped.'
dataset_id: The column {column} only names the rows, and plays no part in a distance.
dataset_unnamed_id: The unnamed column only names the rows, and plays no part in a distance.
dataset_unused:
  one: The column {columns} is not used.
  other: The columns {columns} are not used.
dataset_dropped:
  one: One row lacks a value and is left out; the others keep their numbers.
  other: '{count} rows lack a value and are left out; the others keep their numbers.'
dataset_copy: The file `{file}` comes with this lab and holds the rows in use.
dataset_copy_names: Its first column has each row's name.
dataset_copy_numbers: Its first column has each row's number.
dataset_restating: >-
  **Check the features.** The values of {features} match the classes one for one. A feature that
  only restates the label makes any classifier look better than it is.
dataset_plot_alt: Scatter plot of the rows by {axes}, marked by class
dataset_plot_caption: The rows by {axes}.

plot_partial: >-
  The plot shows {count} of the {features} features. True distances use them all, so they cannot be
  read off it.
plot_close_up: It shows only the surroundings of the point.
plot_sample: It draws {count} of the {rows} rows that lie in its frame.

# ---- Algorithm.
step_choose_k: Choose K, the number of neighbours that vote.
step_scale: Fit {scaling} to the training rows, and apply it to them and to the new point.
step_measure: Work out the {metric} from the new point to every training row.
step_sort: Sort the rows by distance, nearest first. Equal distances keep row order.
step_take: Take the first K rows.
step_take_all: Take the first K rows, and any more that are as near as the K-th.
step_count: Count how many of them belong to each class.
step_weigh: Give each the weight $1/d$, and add up the weights of each class.
step_weigh_squared: Give each the weight $1/d^2$, and add up the weights of each class.
step_most_votes: Predict the class with the most votes. A tie goes to {rule}.
step_largest_total: Predict the class with the largest total. A tie goes to {rule}.

# ---- Scaling.
fit_minmax: "For min–max scaling, subtract each feature's minimum and divide by its range:"
fit_zscore: >-
  For z-score scaling, subtract each feature's mean and divide by its standard deviation:
fit_more:
  one: The remaining feature is scaled in the same way.
  other: The other {count} features are scaled in the same way.
fit_all_rows: 'The rows then become:'
fit_first_rows: 'The first {count} rows then become:'
fit_for_points: To classify new points, the scaling is fitted on the whole dataset.
fit_leave_one_out: Here is the scaling for the first round, fitted on every row but the first.
fit_folds: Here is the scaling for the first round, fitted on the rows outside the first fold.
fit_holdout:
  one: Here is the scaling, fitted on the one training row.
  other: Here is the scaling, fitted on the {count} training rows.
fit_test_rows:
  one: Here is the scaling, fitted on the one training row.
  other: Here is the scaling, fitted on the {count} training rows.
fit_test_file: Here is the scaling, fitted on the dataset without the test rows.

# ---- Working out one point.
example_opening:
  1: We classify the point {point} with {ks}, using {settings}.
  other: We classify {count} points with {ks}, using {settings}.
classify_heading: '{point} with {ks}'
classify_settings: Using {settings}.

working_heading: 'Point {number}: {point}'
working_scaled: >-
  Scaled in the same way, the point is {point}. Values are shown rounded, but worked with in full.
working_text: A text feature differs by 0 where the values match, and by 1 where they do not.
working_nearest: 'For the nearest row, {rows}:'
working_nearest_scaled: 'For the nearest row, {rows}, in scaled values:'
working_zero_vector: One of the two vectors is zero, so $d = 1$.
working_ranking: Doing the same for every row gives this ranking.
working_same_ranking: The distances and the ranking are those of the worked example.
working_weights: 'The neighbours have these weights:'
working_ties_of: 'Ties for point {number}, {point}:'
working_length: The point's own length is {length}.
working_terms_mismatches: Δ is 1 where a row differs from the point.
working_terms_differences: Δ is the row's value minus the point's.
working_terms_scaled: Δ is the row's scaled value minus the point's.

ranking_from_k: The last column is the smallest K at which the row votes.
ranking_more: The table shows the {count} nearest of the {rows} rows.
ranking_equal: '{Rows} tie at {distance}.'
ranking_equal_nearest: '{Rows} tie for nearest, at {distance}.'
ranking_row_order: Equal distances keep row order.
ranking_on_a_row: >-
  The point lies at distance 0 from a row, so only such rows count, with one vote each.

neighbours_alt:
  1: Scatter plot of the rows by {axes}, with the point {point} joined to the nearest
  other: Scatter plot of the rows by {axes}, with the point {point} joined to its {count} nearest
neighbours_caption:
  1: The test point and its nearest neighbour.
  other: The test point and its {count} nearest neighbours.
neighbours_joined: Lines join it to the first {count}.
neighbours_left_out: A row in brackets is just as near as the last of them, but is left out.
neighbours_stretched: >-
  The axes have different scales, so a line's length on the page is not its distance.
bars_alt: Bar chart of the distances from {point} to its nearest rows
bars_caption:
  1: The nearest rows and their distances. The first is the neighbour.
  other: The nearest rows and their distances. The first {count} are the neighbours.

points_heading: All {count} points
points_more:
  one: The table leaves out the last point.
  other: The table leaves out the last {count} points.
points_same_between:
  one: One value of K is left out, since no point changes class there.
  other: '{count} values of K are left out, since no point changes class at any of them.'
points_changes_between:
  one: The table has no room for one further value of K at which a point changes class.
  other: The table has no room for {count} further values of K at which a point changes class.

# ---- The vote.
vote_one_k: 'With K = {k}, the vote is:'
vote_every_k: 'One ranking serves for every K:'
vote_rounded: The weights are shown rounded, but added in full.
vote_more:
  one: The table leaves out one value of K.
  other: The table leaves out {count} values of K.
vote_kept: >-
  As far as there is room, it keeps those where the class changes or rests on a tie.
vote_harmless_ties: >-
  At {ks}, row order settles a tie for the last place, but no other choice would change the class.
vote_votes_alt: Chart of each class's votes for the point {point}
vote_weights_alt: Chart of each class's total weight for the point {point}

tie_distances: '**Tied distances at K = {k}.**'
tie_rows:
  2: '{Rows} are both at {distance}, with room for only one of them.'
  other: '{Rows} are all at {distance}, with room for only {places} of them.'
tie_all_take_part: '{Rows} tie at {distance}, so {count} rows take part instead of {k}.'
tie_row_order: Row order lets in {voting} and leaves out {left_out}.
tie_swap_wins: With {taken} in place of {dropped}, {class} would win.
tie_swap_draws: >-
  With {taken} in place of {dropped}, {class} would draw level, and the rule for tied votes would
  choose {winner}.
tie_all_choices: In all, other choices could give {classes}.
tie_harmless: Any other choice gives **{prediction}** too.
tie_other_choice: Another choice could give {classes}.
tie_vote: '**Tied vote at K = {k}.** The totals of {classes} are equal, at {total}.'
tie_lowest_label: The label that sorts first wins, which gives {prediction}.
tie_nearest: The nearest of their members is {rows}, so {prediction} wins.
tie_nearest_by_order: >-
  The nearest of their members is {rows} (by row order, since a rival is just as near), so
  {prediction} wins.
tie_other_rule: Another rule could give {classes}.

verdict: '**Verdict:**'
verdict_won: the point {point} is classified as **{prediction}**, by {score}.
verdict_tied: the point {point} is classified as **{prediction}**, by the rule for a tied vote.
# These follow the verdict's colon, or that of an observation.
course_steady: the point {point} is **{prediction}** at every K tried.
course_changes: the point {point} is **{prediction}** at K = {k}, and becomes {changes}.
course_change: '**{after}** at K = {k}'
course_more:
  one: After that it changes once more.
  other: After that it changes {count} more times.

# ---- Evaluation.
evaluation_opening: >-
  A classifier should be judged on rows that it has not seen. We find {score} for {ks}, using
  {split}, with {settings}.
evaluation_tuned: >-
  A classifier should be judged on rows that had no part in making it, nor in choosing its K. With
  {settings}, we compare {score} for {ks} on the training rows, and then test only the best K, using
  {split}.
evaluation_withheld: The scores for {ks} are left for you to find in the tasks.
evaluation_all_withheld: >-
  A classifier should be judged on rows that it has not seen. You will do that in the tasks, with
  {settings} unless a task says otherwise.

plan_leave_one_out: Each of the {count} rows is left out in turn, and classified from the rest.
plan_folds: >-
  The rows are divided into {folds} folds that keep the classes in proportion. Each fold in turn is
  classified from the others, so every row is tested once.
plan_holdout:
  one: One of the {rows} rows is set aside for testing, and the rest are the training rows.
  other: Of the {rows} rows, {count} are set aside for testing, and the rest are the training rows.
plan_stratified: >-
  Of the {rows} rows, {count} are set aside for testing, with the classes in proportion, and the
  rest are the training rows.
plan_test_rows:
  one: The one row whose {column} is {values} is set aside for testing, and the rest are the training rows.
  other: >-
    The {count} rows whose {column} is {values} are set aside for testing, and the rest are the
    training rows.
plan_test_set: The test set consists of {rows}.
plan_fold: Fold {number} consists of {rows}.
plan_tune: >-
  To choose K, the training rows are divided into {count} folds, and each fold is predicted from the
  others. The K with the best mean score over the folds wins, as in `GridSearchCV` with `cv={call}`.
plan_test_file: The test rows come from {file}, and the whole dataset is used for training.
plan_scikit_learn: In scikit-learn, `{call}` makes the same split.
plan_dropped:
  one: One row of that file lacks a value and is left out.
  other: '{count} rows of that file lack a value and are left out.'
plan_scaling_once: >-
  The scaling is fitted on the training rows alone, so that nothing about a tested row leaks in.
plan_scaling_each_round: >-
  In each round the scaling is fitted afresh on the training rows alone, so that nothing about a
  tested row leaks in.

theory_balanced_accuracy: >-
  **Balanced accuracy** takes the share of each class's rows that are found, and averages these
  shares. A rare class then counts as much as a common one.
theory_precision: '**Precision** asks how often a prediction of a class is right.'
theory_recall: "**Recall** asks how many of a class's rows are found."
theory_f1: '**F1** is the harmonic mean of precision and recall, so it is high only if both are.'
theory_counts: >-
  Write $TP$ for the rows of a class that are found, $FN$ for those that are missed, and $FP$ for
  other rows that are taken for it:
theory_empty_share: Where the denominator is 0, the score counts as 0.
theory_positive: Here the class is {positive}.
theory_macro: The macro average is the mean of this score over the classes.

scores_alt: >-
  Line chart of {score} against K, on held-out rows and on the training rows. The best is {value} at
  K = {k}
scores_caption: How {score} depends on K.
scores_caption_gap: >-
  A wide gap between the lines is a sign of overfitting; where both get worse, K is too large.
scores_more:
  one: The plot also shows the one value of K that the table leaves out.
  other: The plot also shows the {count} values of K that the table leaves out.
scores_training: >-
  The training score is taken on the training rows themselves. Each is then among its own
  neighbours, which flatters a small K.
scores_training_weighted: >-
  The training score is taken on the training rows themselves. Each is then at distance 0 from
  itself, and under weights only such rows count, so this score is no guide to K.
scores_training_sample: Here it is measured on a sample of {count} rows.
scores_ties: '"On a tie" counts the predictions that another way of breaking ties could change.'
scores_lowest_label: >-
  The last column gives a tied vote to the label that sorts first, as scikit-learn does.
scores_repeated:
  one: '**Repeated rows.** One training row has the same features as an earlier one.'
  other: '**Repeated rows.** {count} training rows have the same features as an earlier one.'
scores_repeated_effect: >-
  A tested row can therefore have its twin as a neighbour. If the twins are copies of one record,
  that flatters the scores, most of all at a small K.
scores_best: '**The best K is {k}**, where {score} is {value}.'
scores_tuned: '**The folds choose K = {k}**, where {score} averages {value}.'
scores_folds: That is the mean of {values}.
scores_test: >-
  **On the test rows, {score} at K = {k} is {value}.** They had no part in choosing K, so this is a
  fair estimate.
scores_equally_good:
  one: The score is the same at K = {values}, and we take the smaller K.
  other: The score is the same at K = {values}, and we take the smallest K.
scores_just_short:
  one: The score at K = {values} is worse, by less than the rounded figures show.
  other: The scores at K = {values} are worse, by less than the rounded figures show.
scores_optimistic: >-
  This score is optimistic, because the same rows both chose K and scored it. For a fair estimate,
  `tune` K on folds of the training rows, and only then score it on the test rows.
scores_one_k: '**With K = {k}, {score} is {value}.**'
scores_row_order: >-
  **Row order decides many predictions.** At K = {k}, {count} of the {tested} rest on a tie. If every
  row as near as the K-th took part (`distance_ties: all`), {score} would be {value}.
baseline_worse: For comparison, always answering **{answer}** would score {value}.
baseline_as_well: '**K = {k} does no better than always answering {answer}**, which also scores {value}.'
baseline_better: '**K = {k} does worse than always answering {answer}**, which scores {value}.'
baseline_missed: Not one row of {classes} is found at K = {k}.
baseline_found:
  one: K = {k} finds the one row of {name}.
  other: K = {k} finds {found} of the {count} rows of {name}.

classes_heading: Class by class at K = {k}
classes_matrix: >-
  The confusion matrix has a line for each true class and a column for each predicted one. The
  correct predictions lie on its diagonal.
classes_matrix_numbered: The columns are numbered like the lines.
classes_confusions: >-
  A confusion matrix of {count} classes would not fit, so here are the commonest mistakes.
classes_measures: >-
  Precision is the share of a class's predictions that are right, recall the share of its rows that
  are found, and F1 their harmonic mean.
classes_working: 'From these counts, {score} is:'
tested_no_mistake: No row is predicted wrongly.
tested_all_right: Every tested row is predicted correctly.
tested_all: Here is every tested row, with the wrong predictions marked.
tested_mistakes:
  one: This is the one row that is predicted wrongly.
  other: These are the {count} rows that are predicted wrongly.
tested_first_mistakes: These are the first {shown} of the {count} rows that are predicted wrongly.

# ---- A regression's evaluation.
objective_evaluate_regression: >-
  To measure how well K-nearest-neighbours (KNN) regression predicts rows that it has not seen, and
  to choose K on that evidence.
objective_evaluate_too_regression: >-
  Also, to measure how well the model predicts rows that it has not seen, and to choose K on that
  evidence.
split_folds_regression: '{folds}-fold cross-validation'
evaluation_opening_regression: >-
  A model should be judged on rows that it has not seen. We find {score} for {ks}, using {split},
  with {settings}.
evaluation_tuned_regression: >-
  A model should be judged on rows that had no part in making it, nor in choosing its K. With
  {settings}, we compare {score} for {ks} on the training rows, and then test only the best K, using
  {split}.
evaluation_all_withheld_regression: >-
  A model should be judged on rows that it has not seen. You will do that in the tasks, with
  {settings} unless a task says otherwise.
plan_leave_one_out_regression: >-
  Each of the {count} rows is left out in turn, and estimated from the rest.
plan_folds_regression: >-
  The rows are divided into {folds} folds. Each fold in turn is estimated from the others, so every
  row is tested once.
theory_errors: >-
  **Errors.** Write $y$ for a true value and $\hat y$ for its estimate, over $m$ tested rows. The
  root mean squared error and the mean absolute error are both in the target's unit, and the first
  weighs large errors more:
theory_r2: >-
  R² compares the errors with the spread of the true values about their mean. It is 1 for a perfect
  fit, 0 for one as good as that mean, and negative for a worse one:
scores_ties_regression: >-
  "On a tie" counts the estimates whose last neighbour is chosen by row order.
scores_row_order_regression: >-
  **Row order decides many estimates.** At K = {k} it chooses the last neighbour for {count} of the
  {tested}. If every row as near as the K-th took part (`distance_ties: all`), {score} would be
  {value}.
baseline_worse_regression: For comparison, always predicting the training mean would score {value}.
baseline_as_well_regression: >-
  **K = {k} does no better than always predicting the training mean**, which also scores {value}.
baseline_better_regression: >-
  **K = {k} does worse than always predicting the training mean**, which scores {value}.
errors_heading: The errors at K = {k}
errors_rows: Here is every tested row. Its error is the true value less the estimate.
errors_working:
  one: 'For the one tested row:'
  other: 'With the sums over the {count} tested rows put in:'
errors_no_spread: >-
  The true values have no spread, so R² is taken as 1 for a perfect fit and as 0 for any other.
errors_alt: Scatter plot of the estimates at K = {k} against the true values
errors_caption: Predicted against true values. A row above the line is estimated too high.
errors_sample: It draws {count} of the {rows} tested rows.

# ---- Program.
program_needs: This program needs only NumPy.
program_needs_sklearn: This program needs NumPy and scikit-learn.
program_reads: It reads {files} from the folder where it runs.

# ---- The program's comments. They are plain text, and should fit on a line of code.
code_unicode: Without this, Windows may be unable to print some letters.
code_defused: A quote mark in front keeps a spreadsheet from running a value.
code_encode: The rows as numbers. A word becomes its place in WORDS.
code_classes: y holds places in this list, which is in the order of the labels.
code_minmax: The rows and the point, scaled so that each feature of the rows runs from 0 to 1.
code_zscore: The rows and the point, in standard deviations from the rows' mean.
code_constant: A constant column cannot be scaled.
code_gaps: How far each value is from the point's. Two words differ by 0 or 1.
code_euclidean: Each row's straight-line distance from the point.
code_manhattan: Each row's gaps from the point, added up.
code_chebyshev: Each row's largest gap from the point.
code_minkowski: Each row's Minkowski distance from the point.
code_hamming: In how many features each row differs from the point.
code_cosine: For each row, 1 minus the cosine of its angle with the point.
code_zero_vector: A zero vector has no direction.
code_rank: The rows' places, nearest first, and their distances in that order.
code_round: Equal distances can differ in their last digits, so drop those.
code_stable: Equal distances keep row order.
code_all_tied: Every row as near as the K-th.
code_vote: The commonest of the labels, which come nearest first.
code_vote_weighted: The label with the most weight. The labels and distances come nearest first.
code_exact_match: Rows on the point itself vote alone.
code_exact_match_regression: Rows on the point itself are averaged alone.
code_average: The mean of the targets.
code_average_weighted: The mean of the targets, weighted by their distances. Both come nearest first.
code_nearest: A tie goes to the nearest.
code_lowest_label: A tie goes to the lowest label.
code_predict: For each K, the prediction for each point.
code_cross_validate: For each K, the prediction for each row from the rows of the other folds.
code_pipeline: In a pipeline, the scaler is fitted on the training rows alone.
code_one_hot: Two words differ in two columns, which together should count as 1.
code_all_tested: Every row is tested once.
code_smallest_k: Of equal scores, the smallest K.
code_row_order: Row order settles equal distances.
code_tune: K is chosen on the training rows alone, by the mean score of the folds.
code_report: Prints how good the predictions are.

# ---- What the program prints, as plain text.
printed_point: 'Point {number}, nearest rows first:'
printed_distance: '{distance} {class}'
printed_row: '{distance} {class} (row {row})'
printed_k: 'K = {k}:'
printed_k_mean: 'K = {k}: mean estimate'
printed_k_accuracy: 'K = {k}: accuracy {value}'
printed_k_balanced_accuracy: 'K = {k}: balanced accuracy {value}'
printed_k_precision: 'K = {k}: precision {value}'
printed_k_recall: 'K = {k}: recall {value}'
printed_k_f1: 'K = {k}: F1 {value}'
printed_k_rmse: 'K = {k}: RMSE {value}'
printed_k_mae: 'K = {k}: MAE {value}'
printed_k_r2: 'K = {k}: R2 {value}'
printed_best: 'Best K: {k}'
printed_tested: 'True {truth}, predicted {guess}:'
printed_right: right
printed_wrong: WRONG
printed_estimate: 'True {truth}, estimated {guess}'
printed_errors: 'RMSE {rmse}, MAE {mae}, R2 {r_squared}'
printed_accuracy: 'Accuracy: {accuracy}'
printed_matrix: 'Confusion matrix (rows true, columns predicted):'
printed_class: 'Class {class}: precision {precision}, recall {recall}, F1 {f_score}'

# ---- The note under the Output. Each bullet is an `output_` entry and then its reason.
output_may_differ: 'These results are right on paper. The program may print a few of them otherwise:'
output_rows: '{name}: the lists of nearest rows.'
output_predictions: '{name}: the predictions for {ks}.'
output_scores: '{name}: the scores for {ks}.'
output_scores_and_rest: '{name}: the scores for {ks}, and so the best K and the lines after it.'
output_best: '{name}: the best K and the lines after it.'
output_ks: K = {values}
output_results: '{name}: the results of testing {ks}.'
output_averages: '{name}: the last digit of an average.'
output_because_tie: Several rows are exactly as far as the K-th, and scikit-learn may take any of them.
output_because_rounding: Some values are too close together for floating point to tell them apart.
output_because_undefined: R² is not defined for rows whose targets are all equal.
output_because_unchecked: >-
  Two rows may be equally far, or too nearly so for floating point: that was not checked.

# ---- Tasks.
task_name: Task {number}
task_name_titled: 'Task {number}: {title}'
task_points:
  one: Classify the point {points} with {ks}.
  other: Classify the points {points} with {ks}.
task_points_file:
  one: Classify the point in `{file}` with {ks}.
  other: Classify the {count} points in `{file}` with {ks}.
task_points_personal:
  one: Classify the point on your personal sheet with {ks}.
  other: Classify the {count} points on your personal sheet with {ks}.
task_evaluate: Find {score} for {ks}, using {split}.
task_tune: Compare {score} for {ks} on the training rows, and then test the best K, using {split}.
task_changes: This time, work with {changes}.
task_test_file: You will find the test rows in `{file}`.
task_distances: 'Distances from {point}:'
task_plot_scores: Plot {score} against K.
task_best_k: 'Best K:'
task_best_score: 'Its score:'
task_test_score: 'Its score on the test rows:'
task_no_marks: This task carries no marks.
task_answer: 'Answer:'
task_solution: '**Model solution.**'

worksheet_computer_file: 'You need a computer for this task: the rows are in `{file}`.'
worksheet_computer_program: "You need a computer for this task: the rows are in the handout's program."
worksheet_more_ranks: Continue the ranking on other paper.
worksheet_same_ranking: The worked example has the ranking, so start from there.
worksheet_same_ks: For {ks}, the example's own result is a check on your method.
worksheet_scaled_point: 'The point {point}, scaled:'
worksheet_weights: 'The neighbours of {point}, and their weights:'

question_number: Q{number}
question_class: The predicted class
question_neighbours: The neighbours, by row number
question_neighbours_named: The neighbours, by name
question_distance: The distance to neighbour {k} (3+ significant digits)
question_accuracy: The accuracy for K = {k}, in per cent to one decimal
question_accuracy_tuned: The accuracy on the folds for K = {k}, in per cent to one decimal
question_best_k: The best K
question_heading:
  one: '**Q{number}** ({count} mark).'
  other: '**Q{number}** ({count} marks).'
question_boundary: Draw the decision boundary for K = {k}, and write its class in each region.
question_by_hand: This answer is marked by hand.
grid_alt: The rows on a grid
boundary_alt: The decision boundary for K = {k}
grid_equal: One unit is equally long on both axes.
grid_equal_scaled: The axes show the values as given, and are stretched so that one scaled unit is equally long on both.
marks_total:
  one: The questions are worth {count} mark in all.
  other: The questions are worth {count} marks in all.
question_more:
  one: The last question follows the same pattern.
  other: The other {count} questions follow the same pattern.

deal_students:
  one: The roster has one student.
  other: The roster has {count} students.
deal_points:
  one: One point was dealt, and its class rests on no tie.
  other: '{count} different points were dealt, and none of them rests on a tie.'
deal_guessable: >-
  **These data allow only one set of answers**, so it can be guessed. Ask for the neighbours or the
  distance as well.
deal_mixed: >-
  On these data, the points whose class changes with K nearly all give the same answers. Points
  where K makes no difference are mixed in, so that guessing does not pay.
deal_sample: >-
  Each student's key is in `class/keys`. As a sample, here is the working for {sample}.

compared_example: '**Compared with the worked example.**'
compared_evaluation: '**Compared with the first evaluation.**'
compared_one_change: >-
  Using {changes} changes the class of {point} at K = {k} from {before} to {after}.
compared_changes: Using {changes} changes {count} of the worked example's {total} predictions.
compared_no_change: Using {changes} changes no prediction at the worked example's {ks}.
compared_other_neighbours: >-
  Using {changes} changes no prediction at the worked example's {ks}, although other rows vote.
compared_stays: With {changes}, {score} at the best K stays at {after}, here at K = {after_k}.
compared_rises: >-
  With {changes}, {score} at the best K rises from {before} (K = {before_k}) to {after}
  (K = {after_k}).
compared_falls: >-
  With {changes}, {score} at the best K falls from {before} (K = {before_k}) to {after}
  (K = {after_k}).

# ---- Notebooks.
notebook_working: 'Task {number}: work it out here.'
notebook_answer: '**Your answer to task {number}.** Double-click here to write it.'

# ---- Writing the classifier. Entries that start with check_ or code_ are plain text.
exercise_opening: >-
  Write the classifier yourself, in Python with NumPy, using {settings}. Equal distances keep row
  order, and a tied vote goes to {rule}.
exercise_opening_regression: >-
  Write the model yourself, in Python with NumPy, using {settings}. Equal distances keep row order.
exercise_in_handout: Complete the Python functions that the handout gives for this task.
exercise_setup: This loads the rows as `X`, and their classes as `y`.
exercise_setup_regression: This loads the rows as `X`, and their targets as `y`.
exercise_stubs: >-
  In each function, replace the last line with code that returns what its docstring says. `rank` gets
  the rows as they were loaded, and should call the functions before it.
exercise_solution: Here is one way to write the functions.
exercise_checks: These checks compare the functions with the worked example.
code_check_nearest: The worked example's nearest rows, counted from 0, and their distances.
check_distances: The distances differ from the worked example's.
check_ranking: rank should give the rows' places and their distances, nearest first.
check_prediction: The prediction for K = {k} differs from the worked example's.
check_passed: All checks pass.

# ---- A student's sheet.
sheet_rows_in_file: Use the {count} rows of `{file}`, which comes with the handout.
sheet_rows_in_program: Use the {count} rows in the handout's program.
sheet_features: The features, in order, are {features}.
sheet_all_ties: Every row as near as the K-th takes part, even if that makes more than K.
sheet_settings: >-
  Unless a task says otherwise, use {settings}. Equal distances keep row order, and a tied vote goes
  to {rule}.

# ---- Explore, in the preview. All but the last three are plain text.
explore: Explore
explore_metric: Metric
explore_scaling: Scaling
explore_weights: Weights
explore_across: Across
explore_up: Up
explore_figure: The test point among the rows. Drag it, or move it with the arrow keys.
explore_hide: Hide the verdict
explore_copy: Copy as a task
explore_copied: Copied. Paste it under the experiment's tasks.
explore_question: '**What do you predict** for the point {point}, with K = {k}?'
explore_cross_section: >-
  The map holds the other features at the point's values. The rows differ in those too, so one that
  looks near may not be a neighbour.
explore_sample: The map is computed from a sample of {count} rows. The verdict uses them all.

# ---- Decision regions.
regions_opening:
  1: >-
    Classifying every point of the line, and shading it by its class, shows the classifier as a
    whole. A small K follows every row closely; a large K smooths the borders.
  other: >-
    Classifying every point of the plane, and shading it by its class, shows the classifier as a
    whole. A small K follows every row closely; a large K smooths the borders.
regions_alt: Map of the class predicted at each value of {axes}, with K = {k}
regions_legend_alt: Legend of the classes' colours and shapes
regions_parts: '{parts}.'
regions_caption: Decision regions for {ks}, using {settings}.
regions_same_for: They are the same using {settings}.
regions_training:
  one: They know and show only the one training row.
  other: They know and show only the {count} training rows.
regions_best_k: The evaluation's best K is {k}.
regions_partial: >-
  They are those of a classifier that knows only {axes}, so its predictions may differ from the real
  one's, which uses all {count} features.
regions_sample: They are computed from a sample of {count} rows.
regions_drawn: The maps draw {count} of the {rows} rows.

# ---- Observations. Those in lower case follow the label.
observed_label: '**{name}:**'
observed_unanimous: the point {point} is **{prediction}** at K = {k}, with no vote against.
observed_tied: the point {point} is **{prediction}** at K = {k}, on a tied vote.
observed_won: the point {point} is **{prediction}** at K = {k}, by {score} over {runner_up}.
observed_all_unanimous: Every vote is unanimous.
observed_closest: The closest vote is {score}, at K = {k}.
observed_tie: >-
  The prediction at K = {k} rests on a tie: broken another way, it could be {classes}.
observed_ties:
  one: At one value of K, the prediction rests on a tie.
  other: At {count} values of K, the prediction rests on a tie.
observed_points: at K = {k}, the {count} points are classified as {classes}.
observed_class:
  one: '{name} ({count} point)'
  other: '{name} ({count} points)'
observed_changing:
  0: None of them changes class as K grows.
  one: One of them changes class as K grows.
  other: '{count} of them change class as K grows.'
observed_points_tied:
  one: For one of them, a prediction rests on a tie.
  other: For {count} of them, a prediction rests on a tie.
observed_peak: '{score} is best at K = {k}, with {value}.'
observed_tuned: over the folds, {score} is best at K = {k}, with {value}.
observed_score: '{score} at K = {k} is {value}.'
observed_overfitting: >-
  At K = {k} it is {value}, against {training} on the training rows: a sign of overfitting.
observed_decline: By K = {k} it has worsened to {value}.
observed_test: On the test rows, K = {k} scores {value}.
observed_mistake_only:
  one: At K = {k}, the only mistake is to take {class} for {prediction}, in one row.
  other: At K = {k}, the only kind of mistake is to take {class} for {prediction} ({count} rows).
observed_mistake_commonest: >-
  At K = {k}, the commonest mistake is to take {class} for {prediction} ({count} rows).
observed_mistake_shared:
  one: At K = {k}, no mistake happens twice. One is to take {class} for {prediction}.
  other: >-
    At K = {k}, one of the commonest mistakes is to take {class} for {prediction} ({count} rows).
dominant_share: '**One feature dominates:** {feature} supplies {percent}% of the {distance}.'
dominant_nearly_all: '**One feature dominates:** {feature} supplies nearly all of the {distance}.'
dominant_distance_point: distance from {point} to the rows
dominant_distance_rows: distance between rows
dominant_squares_point: squared distance from {point} to the rows
dominant_squares_rows: squared distance between rows
dominant_others:
  one: The other feature has little say.
  other: The other features have little say.
dominant_remedy: Scaling would even that out.

# ---- Key insights.
insight_k_decides: >-
  **K can decide the class.** The point {point} is {first_prediction} at K = {first_k} but
  {prediction} at K = {k}, so a prediction means little without its K.
insight_k_steady: >-
  **A prediction that outlasts K deserves more trust.** The point {point} is {prediction} at every K
  tried, from {first_k} to {k}.
insight_large_k: >-
  **A large K loses the neighbourhood.** K = {k} takes in {size} of the {rows} rows, so distant rows
  count as much as those near {point}.
insight_ties: >-
  **Say how ties are broken.** At K = {k} the prediction for {point} rests on a tie, so two correct
  programs could disagree about it.
insight_odd_k: >-
  **With two classes, prefer an odd K.** At K = {k} the vote on {point} is level, which an odd
  number of equal votes cannot be.
insight_odd_k_fails: >-
  **An odd K does not rule out a tied vote** among more than two classes. At K = {k} the vote on
  {point} is level.
insight_margin: >-
  **The tally says more than the verdict.** At K = {k}, {prediction} wins the point {point} by
  {score} over {runner_up}, so the neighbours do not all agree.
insight_method_decides: >-
  **The settings can decide the class.** With {changes}, Task {number} gives the same point another
  class at the same K, so a result should name its settings.
insight_method_steady: >-
  **A setting need not change the outcome.** With {changes}, Task {number} repeats the worked
  example's predictions at the K values that they share.
insight_units: >-
  **Units matter.** Without scaling, {feature} outweighs the rest because its values lie further
  apart, and not because it tells more.
insight_overfits: >-
  **The training rows flatter a small K.** At K = {k}, {score} is {training} on them, but {value} on
  rows that are held out.
insight_declines: >-
  **A larger K is not always better.** K = {k} brings in rows from further away, and does worse than
  K = {best_k}.
insight_plateau: >-
  **The best K need not stand alone.** Here {count} values of K share the best score, so these rows
  cannot choose between them.
insight_baseline: >-
  **A score needs a baseline.** Here {score} is {value}, where one fixed answer for every row would
  get {baseline}.
insight_untested: >-
  **These predictions are untested.** Nothing here says whether they are right. To choose K, score
  it on held-out rows whose answers are known.

# ---- Result.
result_opening: The K-nearest-neighbours algorithm gives these classes.
result_class: '**{class}** for {ks}'
result_more_points: '{count} more'
result_see_above: See above
result_best_k: >-
  With {settings}, the best K is **{k}**. Tested using {split}, {score} is **{value}**.
result_tuned: >-
  With {settings}, cross-validation on the training rows chooses K = **{k}**. Tested once, using
  {split}, {score} is **{value}**.
result_one_k: With {settings}, {score} at K = {k} is **{value}** when tested using {split}.

# On a sheet: how to round.
rounding_digits: Keep at least {count} significant digits at every step of your working.
rounding_at_the_end: Round only your final answers.
rounding_population: "The standard deviation is the population's: divide by n, not by n − 1."

# Quizzes for Moodle and Canvas.
quiz_untitled: K-nearest neighbours
quiz_variant: '{name}, variant {number}'
quiz_category: '{name} (marks: {marks})'
quiz_rows_in_file: Use the {count} rows of `{file}`.
quiz_label: '{label} for {name}'
quiz_labels: The file has {labels}.
quiz_download: Download `{file}`
quiz_settings: Use {settings}. Equal distances keep row order, and a tied vote goes to {rule}.
quiz_settings_regression: Use {settings}. Equal distances keep row order.
quiz_about_k: '{wanted}, for K = {k}.'
quiz_about_point: '{wanted}, for the point {point} and K = {k}.'
quiz_about_score: '{wanted}.'
quiz_list_rows: List them in the order of the table, with commas between them.
quiz_upload: Upload a picture of your drawing.
quiz_if_answered: Did you answer {answer}?
quiz_cause: 'Possible cause: {causes}.'

# The feedback of `grade`.
feedback_nothing_submitted: No answers were submitted.
feedback_attempts: Submitted {count} times; the last one counts.
feedback_not_answered: 'Q{number}: not answered.'
feedback_by_hand: 'Q{number}: {earned} of {out_of}.'
feedback_pending: 'Q{number}: still to be marked by hand.'
feedback_wrong: 'Q{number}: {given} should be {answer}.'
feedback_wrong_with_cause: 'Q{number}: {given} should be {answer} (possible cause: {causes}).'
feedback_on_a_tie: 'Q{number}: accepted, since it rests on a tie; the key has {answer}.'
slip_or: '{first}, or {last}'
slip_scaling: no scaling
slip_euclidean: Euclidean distance
slip_manhattan: Manhattan distance
slip_chebyshev: Chebyshev distance
slip_weights: an unweighted vote
slip_k: K = {k}
slip_root: no square root

# ---- Regression. In a lab with a `target`, an entry that ends in _regression stands in for the
# entry without that ending.
heading_default_regression: Regression with K nearest neighbours
regions_title_regression: The fitted model
weights_uniform_regression: equal weights
weights_inverse_regression: weights of 1/d
weights_inverse_square_regression: weights of 1/d²
unnamed_label_regression: target
column_votes_regression: Used
column_prediction_regression: Estimate
column_sum: Sum
column_weighted_sum: Weighted sum
column_divisor: Divided by

objective_classify_regression: >-
  To estimate a number for new points with K-nearest-neighbours (KNN) regression, working out every
  distance and every mean, and to see how the answer depends on {factors}.
factor_weights_regression: the weight of a neighbour

theory_idea_regression: >-
  KNN regression rests on one idea: things that are alike tend to have similar values. To estimate a
  number for a new point, it finds the K known rows that lie nearest and averages their values of
  that number, the **target**. It is a **lazy** learner, since training only stores the rows and all
  the work waits until a point arrives. It is also **non-parametric**: it fits no equation, so the
  estimate can follow whatever shape the data have.
theory_mean: '**The mean.** Write $y_i$ for the target of the $i$-th neighbour.'
theory_equal_weights: 'With equal weights, the estimate is the mean of the K targets:'
theory_equal_weights_all: "With equal weights, the estimate is the mean of the $m$ neighbours' targets:"
theory_weighted_mean: 'In a weighted mean, a near neighbour counts for more than a far one:'
theory_zero_distance_regression: >-
  A neighbour at distance 0 would have an infinite weight. If there are any, the estimate is the
  plain mean of their targets alone.
theory_conventions_regression: >-
  This is a convention, and another program may follow another, so an estimate that rests on a tie
  deserves less trust.

dataset_size_regression:
  one: The dataset has one row, with {features} and a target.
  other: The dataset has {count} rows, each with {features} and a target.
dataset_target: The target, {name}, runs from {low} to {high}.
dataset_constant_target: The target, {name}, is {low} in every row, so every estimate will be too.
dataset_columns_regression:
  one: The target is in the column {label}, and the feature is {features}.
  other: The target is in the column {label}, and the features are {features}.
dataset_restating_regression: >-
  **Check the features.** The values of {features} are those of the target. A feature that only
  restates the target makes any model look better than it is.
dataset_plot_alt_regression: Scatter plot of the rows by {axes}, showing their targets

step_choose_k_regression: Choose K, the number of neighbours to average.
step_add: Add up their targets.
step_divide: Divide by their number. This mean is the estimate.
step_weigh_regression: Give each the weight $1/d$, multiply its target by that, and add up the products.
step_weigh_squared_regression: >-
  Give each the weight $1/d^2$, multiply its target by that, and add up the products.
step_largest_total_regression: Divide by the sum of the weights. This weighted mean is the estimate.

fit_for_points_regression: For new points, the scaling is fitted on the whole dataset.
example_opening_regression:
  1: We estimate the target at the point {point} with {ks}, using {settings}.
  other: We estimate the target at {count} points with {ks}, using {settings}.
ranking_from_k_regression: The last column is the smallest K at which the row counts.
ranking_on_a_row_regression: >-
  The point lies at distance 0 from a row, so only such rows count, each as much as the others.
neighbours_estimate: The star is at the height of the estimate. Only the gap across is distance.
points_same_between_regression:
  one: One value of K is left out, since no estimate changes there.
  other: '{count} values of K are left out, since no estimate changes at any of them.'
points_changes_between_regression:
  one: The table has no room for one further value of K at which an estimate changes.
  other: The table has no room for {count} further values of K at which an estimate changes.

mean_single: 'With K = {k}, the estimate is the target of the one row that counts:'
mean_plain: 'With K = {k}, the estimate is the mean of {count} targets:'
mean_weighted: 'With K = {k}, the estimate is the weighted mean of {count} targets:'
mean_rounded: The weights and sums are shown rounded, but worked with in full.
mean_every_k: 'The same ranking serves for every K:'
tie_shift:
  2: The other choice would move the estimate by {amount}, from {before} to {after}.
  other: Another choice could move the estimate by as much as {amount}, from {before} to {after}.
tie_shift_range: In all, the choices give estimates from {lowest} to {highest}.
estimate_one_k: at the point {point}, {target} is estimated as **{prediction}** with K = {k}.
estimate_steady: at the point {point}, {target} is estimated as **{prediction}** at every K tried.
estimate_course: at the point {point}, {target} is estimated as {estimates}.
estimate_at_k: '**{prediction}** with K = {k}'
estimate_range: Over all the values of K, it ranges from {lowest} to {highest}.

task_points_regression:
  one: Estimate the target at the point {points} with {ks}.
  other: Estimate the target at the points {points} with {ks}.
task_points_file_regression:
  one: Estimate the target at the point in `{file}` with {ks}.
  other: Estimate the target at the {count} points in `{file}` with {ks}.
task_points_personal_regression:
  one: Estimate the target at the point on your personal sheet with {ks}.
  other: Estimate the target at the {count} points on your personal sheet with {ks}.
question_value: The estimate of {target} ({digits}+ significant digits)
deal_points_regression:
  one: One point was dealt, and its estimate rests on no tie.
  other: '{count} different points were dealt, and none of them rests on a tie.'
deal_estimates: They have {count} different sets of estimates.
sheet_settings_regression: Unless a task says otherwise, use {settings}. Equal distances keep row order.

compared_one_change_regression: >-
  Using {changes} moves the estimate for {point} at K = {k} from {before} to {after}.
compared_changes_regression: Using {changes} moves {count} of the worked example's {total} estimates.
compared_no_change_regression: Using {changes} moves no estimate at the worked example's {ks}.
compared_other_neighbours_regression: >-
  Using {changes} moves no estimate at the worked example's {ks}, although other rows are averaged.

regions_opening_regression:
  1: >-
    Estimating the target at every value of the feature draws the model as a curve. With equal
    weights it is a staircase, which steps wherever the neighbours change. A small K follows every
    row closely; a large K flattens the curve.
  other: >-
    Estimating the target at every point of the plane, and shading it by the estimate, shows the
    model as a whole. A small K follows every row closely; a large K evens the map out.
regions_alt_regression: The estimate at each value of {axes}, with K = {k}
regions_legend_alt_regression: Legend of the shades, each of which stands for a range of the target
regions_caption_regression: The estimates for {ks}, using {settings}.
regions_stars: A star marks a test point.
regions_partial_regression: >-
  They are those of a model that knows only {axes}, so they may differ from the real one's, which
  uses all {count} features.
regions_drawn_regression: The plots draw {count} of the {rows} rows.

observed_shift: The estimate at K = {k} rests on a tie, and another choice could move it by {amount}.
observed_shifts: >-
  At {count} values of K the estimate rests on a tie. Another choice could move it by as much as
  {amount}, at K = {k}.
observed_estimates: at K = {k}, the estimates for the {count} points run from {lowest} to {highest}.
observed_changing_regression:
  0: No estimate changes as K grows.
  one: For one of them, the estimate changes as K grows.
  other: For {count} of them, the estimate changes as K grows.

insight_k_decides_regression: >-
  **K moves the estimate.** At {point} it is {first_prediction} with K = {first_k} but {prediction}
  with K = {k}, so an estimate means little without its K.
insight_method_decides_regression: >-
  **The settings move the estimate.** With {changes}, Task {number} gives the same point another
  estimate at the same K, so a result should name its settings.
insight_baseline_regression: >-
  **A score needs a baseline.** Here {score} is {value}, where always predicting the training mean
  would get {baseline}.
insight_within_range: >-
  **KNN does not extrapolate.** An estimate is a mean of known targets, so here it always lies
  between {low} and {high}, however far a trend would carry it.
result_opening_regression: K-nearest-neighbours regression gives these estimates.

slip_weights_regression: an unweighted mean
slip_sum: the sum, not divided
slip_divisor: dividing by K instead of the total weight
slip_square: weights of 1/d instead of 1/d²
