title: Letting near neighbours count for more

dataset:
  description: These five points are constructed for the exercise, so that every weight is a simple fraction.
  columns: [Point, x, y, Colour]
  rows:
    - [A, 2, 4, Red]
    - [B, 3, 2, Blue]
    - [C, 4, 3, Red]
    - [D, 5, 1, Blue]
    - [E, 7, 3, Red]

test_points: [[4, 2]]
k: 3
weights: inverse_square  # Or inverse, or uniform.
expect: Blue

tasks:
  - title: Let every row vote
    k: 5
    expect: Blue
  - title: Take the weights away
    k: [3, 5]
    weights: uniform
    expect: [Blue, Red]
    solution: |
      Red has three of the five rows, so it wins an equal vote at K = 5. Two of those rows are far away, which is why
      it loses the weighted one.
