title: Neighbours without numbers

dataset:
  description: An invented log of twelve mornings, and how one student got to the lab.
  columns: [Sky, Wind, Bag, Start, Travel]
  rows:
    - [clear, calm, light, early, bike]
    - [clear, gusty, light, late, bike]
    - [cloudy, calm, light, late, bike]
    - [clear, calm, heavy, late, bike]
    - [cloudy, calm, heavy, early, bike]
    - [rain, calm, light, late, bus]
    - [rain, gusty, heavy, early, bus]
    - [cloudy, gusty, heavy, late, bus]
    - [rain, calm, heavy, late, bus]
    - [clear, gusty, heavy, early, bus]
    - [rain, gusty, light, late, bus]
    - [cloudy, gusty, light, early, bike]

metric: hamming  # Counts the features that differ.
test_points: [[rain, calm, light, early]]
k: 3

tasks:
  - title: A grey, gusty morning
    test_points: [[cloudy, gusty, heavy, early]]
    k: [1, 3, 5]
  - title: Score it
    evaluate: {method: leave_one_out, k: [1, 3, 5]}
