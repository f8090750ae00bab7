title: When scaling changes the answer

dataset:
  description: Eight invented customers, and whether each took up an offer of a gym membership.
  columns: [Age, Income, Joined]
  rows:
    - [22, 31000, Yes]
    - [25, 58000, Yes]
    - [29, 39000, Yes]
    - [33, 64000, Yes]
    - [47, 46000, No]
    - [52, 49000, No]
    - [58, 43500, No]
    - [61, 70000, No]

test_points: [{Age: 27, Income: 47000}]  # A point can name its features.
k: 3
expect: No

tasks:
  - title: Scale to the range
    scaling: minmax
    expect: Yes
    solution: |
      Unscaled, a year of age counts as much as one unit of income, so age is all but ignored. Once both run from 0
      to 1, the customer is nearest to the other young ones.
  - title: Scale to the spread
    scaling: zscore
    expect: Yes
