dataset: {file: plants.csv}
students: {roster: roster.csv, seed: quince}
tasks:
  - {test_points: [[4, 3]], k: 3, ask: [neighbours, distance]}
