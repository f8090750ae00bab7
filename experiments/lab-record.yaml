title: Classifying Iris flowers with K nearest neighbours
course: Machine Learning Laboratory
number: 8

program: scikit-learn  # Or numpy, which writes the classifier out.
formats: [notebook]

dataset:
  file: data/iris.csv
  description: |
    Edgar Anderson measured these flowers, in centimetres, and R. A. Fisher published them in 1936. This is the copy
    that ships with scikit-learn.

scaling: zscore
evaluate: {method: holdout, test_size: 0.2, seed: 1, k: 5}

# A record is short: it keeps the aim, the data, the algorithm, the program, its output and the result.
sections:
  objective:
    title: Aim
    text: |
      To classify Iris flowers with the K-nearest-neighbours algorithm in scikit-learn, to print the right and the
      wrong predictions, and to measure the classifier on flowers that it has not seen.
  theory: false
  evaluation: false
  regions: false
  observations: false
  insights: false
  viva:
    title: Viva questions
    handout: true
    text: |
      1. What does `fit` do in a K-nearest-neighbours classifier, and when is the real work done?
      2. Why does the program scale the features, and why is the scaler fitted on the training rows alone?
      3. What would the classifier predict if K were the number of training rows?
      4. Find a class's precision and recall from the confusion matrix.
      5. What does `random_state` fix, and would the accuracy change with another value?
      6. Can an odd K still give a tied vote here? What does scikit-learn do then?
