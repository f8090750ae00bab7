title: A point of your own

dataset:
  columns: [Point, x, y, Colour]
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

test_points: [[4.5, 2.8]]
k: 3

students:
  roster: data/roster.csv  # A column `id`, and optionally `name`.
  seed: change-me-before-use  # It fixes everyone's points, so keep it from the students.

tasks:
  - title: Your own point
    personal_points: 1
    k: [1, 3, 5]
    ask: [class, neighbours]  # Or distance.
