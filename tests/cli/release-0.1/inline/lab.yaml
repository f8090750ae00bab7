dataset:
  columns: [Name, x, y, Income]
  rows:
    - [A, 1, 2, <=50K]
    - [B, 2, 3.5, <=50K]
    - [C, 3, 1, '>50K']
    - [D, 6, 5, <=50K]
    - [O'Neil & co, 7, 7, '>50K']
    - [F, 8, 6, '>50K']
k: 3
students: {roster: roster.csv, seed: quince}
tasks:
  - {personal_points: 1, ask: [class, distance]}
  - {test_points: [[4, 3]], metric: manhattan, scaling: minmax, ask: [neighbours, distance]}
