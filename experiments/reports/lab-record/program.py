import csv

import numpy as np
from sklearn.metrics import accuracy_score, classification_report, confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def read(name):
    with open(name, encoding="utf-8", newline="") as file:
        return np.array(list(csv.reader(file))[1:])


table = read("iris.csv")
X = np.array(table[:, :-1], dtype=float)
y = table[:, -1]


def knn(k):
    # In a pipeline, the scaler is fitted on the training rows alone.
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k))


X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=30, random_state=1)
predicted = knn(5).fit(X_train, y_train).predict(X_test)

for truth, guess in zip(y_test, predicted):
    print(f"True {truth}, predicted {guess}:", "right" if truth == guess else "WRONG")
print(f"Accuracy: {accuracy_score(y_test, predicted):.4f}")
print("Confusion matrix (rows true, columns predicted):")
print(confusion_matrix(y_test, predicted))
print(classification_report(y_test, predicted, digits=4, zero_division=0), end="")
