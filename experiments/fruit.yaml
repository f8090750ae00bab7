title: Sorting fruit with K nearest neighbours

dataset:
  columns: [Weight, Size, Class]  # The last column holds the classes.
  rows:
    - [150, 7, Apple]
    - [170, 7.5, Apple]
    - [140, 6.8, Apple]
    - [130, 6.5, Orange]
    - [120, 6.2, Orange]
    - [110, 6, Orange]

# The worked example, which the handout shows in full.
test_points: [[135, 6.7]]
k: 3

# A task inherits every setting that it does not name. Its answers stay out of the handout.
tasks:
  - title: Change K
    k: [1, 3, 5]
    expect: [Apple, Apple, Orange]  # The build fails if a prediction differs.
  - title: Change the test point
    test_points: [[115, 6.1]]
    k: [1, 3, 5]
    expect: [Orange, Orange, Orange]
