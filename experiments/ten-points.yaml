title: Ten points and a hidden tie

dataset:
  columns: [Point, x, y, Colour]  # A text column with no value twice names the rows.
  rows:
    - [A, 1, 2, Red]
    - [B, 2, 3, Red]
    - [C, 3, 1, Blue]
    - [D, 6, 5, Red]
    - [E, 7, 7, Red]
    - [F, 8, 6, Red]
    - [G, 3, 4, Blue]
    - [H, 4, 3, Blue]
    - [I, 5, 2, Blue]
    - [J, 6, 3, Red]

test_points: [[4, 4]]
k: 5
expect: Blue

tasks:
  - title: Every K
    prompt: For which values of K does the answer depend on how a tie is broken?
    k: 1..10
    # Students do not see a solution. It can quote computed values, so it never goes stale.
    solution: |
      The prediction rests on a tie for {{ task.result.points[0].decisive_ties }} of the ten values, marked in the
      table above. Four rows lie at $\sqrt{5}$, so any K that takes only some of them has to choose.
  - title: Walk along the grid
    metric: manhattan
