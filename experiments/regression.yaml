title: Estimating the rent of a flat
dataset:
  description: Eight invented flats, each with its floor area in m² and its monthly rent.
  columns: [Area, Rent]
  target: Rent  # A number to predict, in place of a label.
  rows:
    - [30, 450]
    - [38, 540]
    - [45, 570]
    - [52, 690]
    - [60, 720]
    - [71, 880]
    - [80, 910]
    - [95, 1150]

test_points: [[50]]
k: [1, 3, 5]
expect: [690, 660, 594]

tasks:
  - title: Near flats count for more
    weights: inverse
    k: 3
    expect: 663.75
  - title: A tie for the last place
    test_points: [[70]]
    k: 2
    expect: 800
  - title: Beyond the data
    prompt: Is this estimate plausible for so large a flat? Say why.
    test_points: [[120]]
    k: 3
    expect: 980
    solution: >-
      No. Rents rise with the area, but a mean of known rents cannot exceed the highest of them, so
      the estimate is far too low.
