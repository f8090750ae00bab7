title: Choosing K on the Iris flowers

dataset:
  file: data/iris.csv  # CSV, TSV, ARFF, Excel or ODS.
  description: |
    Edgar Anderson measured these flowers, in centimetres, and R. A. Fisher published them in "The use of multiple
    measurements in taxonomic problems" (1936). This is the copy that ships with scikit-learn.

scaling: zscore

evaluate:
  test_size: 0.3
  seed: 42
  stratify: true
  tune: {folds: 5}  # The training rows choose K, and only that K meets the test rows.
  k: 1..25

tasks:
  - title: Classify a new flower
    test_points: [[6.0, 2.9, 4.9, 1.6]]
    k: [1, 5, 13]
  - title: Use a single split
    prompt: How far can one small test set be trusted to choose K?
    evaluate: {method: holdout, test_size: 0.2, seed: 42, k: [1, 5, 13, 25]}
    solution: |
      With only {{ task.plan.tested }} test rows, one flower is worth more than three percentage points, so this split
      cannot tell the values of K apart. Cross-validation tests every training row, and leaves the test
      rows free to judge the K that it chooses.
