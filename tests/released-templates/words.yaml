# Words that stand outside the templates. An override lists only those that it changes.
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

# In plots.
k: K
test_point: Test point
outline: As far as the K-th neighbour
votes: Votes
weight: Total weight
accuracy: Accuracy (%)
held_out: Held-out rows
training: Training rows
best_k: Best K
