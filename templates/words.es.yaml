# The Spanish of words.yaml, in the same order and groups. It is model-translated.
#
# Students are addressed as tú. A feature is an atributo, a fold a partición, a task an ejercicio and
# the handout the guion; accuracy is exactitud and recall sensibilidad. No adjective agrees with a
# name that is filled in, and neither "a" nor "de" stands before {score}, which may begin with "el".

language: es
contents: Índice
sheets: Hojas individuales

objective_title: Objetivo
theory_title: Fundamento teórico
dataset_title: Conjunto de datos
algorithm_title: Algoritmo
example_title: Ejemplo resuelto
evaluation_title: Evaluación
program_title: Programa
output_title: Salida
tasks_title: Ejercicios
regions_title: Regiones de decisión
observations_title: Observaciones
insights_title: Ideas clave
result_title: Resultado

k: K
test_point: Punto de prueba
outline: Hasta el K-ésimo vecino
votes: Votos
weight: Peso total
accuracy: Exactitud (%)
balanced_accuracy: Exactitud equilibrada (%)
precision: Precisión (%)
recall: Sensibilidad (%)
f1: F1 (%)
rmse: RMSE
mae: MAE
r2: R²
axis_true: '{target} (valor real)'
axis_predicted: '{target} (estimación)'
no_error: Sin error
held_out: Filas reservadas
fold_mean: Media de las particiones
training: Filas de entrenamiento
best_k: Mejor K

list_middle: '{first}, {last}'
list_and: '{first} y {last}'
list_or: '{first} o {last}'
list_more: '{first} y {count} más'
list_and_variant: '{first} e {last}'
list_and_variant_before: i í hi hí y$ -hia -hie
list_or_variant: '{first} u {last}'
list_or_variant_before: o ó ho hó 8

rows:
  one: la fila {numbers}
  other: las filas {numbers}
rows_opening:
  one: La fila {numbers}
  other: Las filas {numbers}

ks_listed: K = {values}
ks_range: K de {low} a {high}
ks_many: '{count} valores de K entre {low} y {high}'

metric_euclidean: distancia euclídea
metric_manhattan: distancia de Manhattan
metric_chebyshev: distancia de Chebyshev
metric_minkowski: distancia de Minkowski con p = {p}
metric_cosine: distancia del coseno
metric_hamming: distancia de Hamming
scaling_none: atributos sin escalar
scaling_minmax: escalado mín–máx
scaling_zscore: escalado por puntuaciones z
weights_uniform: votos iguales
weights_inverse: votos ponderados por 1/d
weights_inverse_square: votos ponderados por 1/d²
distance_ties_row_order: exactamente K vecinos (por orden de fila si empatan)
distance_ties_all: todas las filas tan cercanas como la K-ésima
vote_ties_changed: desempate de los votos a favor de {rule}

vote_ties_nearest: la clase empatada que tiene el vecino más cercano
vote_ties_lowest_label: la clase empatada cuya etiqueta va primero en orden

split_leave_one_out: validación cruzada dejando uno fuera
split_folds: validación cruzada estratificada de {folds} particiones
split_holdout:
  one: una fila reservada
  other: '{count} filas reservadas'
split_test_rows:
  one: una fila reservada
  other: '{count} filas reservadas'
split_test_file:
  one: una fila de prueba aparte
  other: un conjunto de prueba de {count} filas

score_accuracy: la exactitud
score_balanced_accuracy: la exactitud equilibrada
score_precision: la precisión para {positive}
score_recall: la sensibilidad para {positive}
score_f1: la medida F1 para {positive}
score_macro_precision: la precisión macropromediada
score_macro_recall: la sensibilidad macropromediada
score_macro_f1: la medida F1 macropromediada
score_rmse: el RMSE
score_mae: el MAE
score_r2: R²
score_counted: '{value} ({correct} de {tested})'

column_row: Fila
column_name: Nombre
column_feature: Atributo
column_values: Valores
column_minimum: Mínimo
column_range: Rango
column_mean: Media
column_deviation: Desviación típica
column_rank: Puesto
column_difference: Δ {feature}
column_squares: Suma de cuadrados
column_powers: Suma de potencias
column_product: Producto escalar
column_length: Módulo
column_distance: Distancia
column_weight: Peso
column_votes: Votos
column_from_k: Desde K
column_neighbours: Vecinos
column_total_weight: Peso total
column_total_weights: Pesos totales
column_k: K
column_at_k: K = {k}
column_point: Punto
column_points: Puntos
column_prediction: Predicción
column_correct: Aciertos de {count}
column_accuracy: Exactitud
column_balanced_accuracy: Exactitud equilibrada
column_mean_accuracy: Exactitud media
column_mean_balanced_accuracy: Exactitud equilibrada media
column_mean_precision: Precisión media
column_mean_recall: Sensibilidad media
column_mean_f1: F1 media
column_training_accuracy: Exactitud en entrenamiento
column_training_balanced_accuracy: Exactitud equilibrada en entrenamiento
column_training_precision: Precisión en entrenamiento
column_training_recall: Sensibilidad en entrenamiento
column_training_f1: F1 en entrenamiento
column_rmse: RMSE
column_mae: MAE
column_r2: R²
column_mean_rmse: RMSE medio de las particiones
column_mean_mae: MAE medio de las particiones
column_mean_r2: R² medio de las particiones
column_training_rmse: RMSE en entrenamiento
column_training_mae: MAE en entrenamiento
column_training_r2: R² en entrenamiento
column_model: Modelo
column_true_value: Valor real
column_error: Error
column_on_a_tie: Por desempate
column_lowest_label: Aciertos con la regla de scikit-learn
column_class: Clase
column_true_class: Clase real
column_predicted: Predicción
column_rows: Filas
column_precision: Precisión
column_recall: Sensibilidad
column_f1: F1
column_question: Pregunta
column_find: Se pide
column_marks: Puntuación
column_answer: Respuesta
column_classes_for: Clases para {ks}
column_share: Proporción
column_example: Ejemplo resuelto
column_task: Este ejercicio
column_part: Apartado

cell_more: … y {count} más
cell_range: de {low} a {high}
cell_percent: '{percent}%'
cell_training_mean: Siempre la media de entrenamiento
cell_constant: 0; se divide entre 1
cell_on_a_tie: '{class} (por desempate)'
unnamed_label: clase

heading_default: Clasificación con los K vecinos más cercanos
heading_numbered: 'Práctica {number}: {title}'
heading_logo: Logotipo
heading_name: 'Nombre:'
heading_number: 'Número:'
heading_sheet: Hoja de {student}
heading_key: Soluciones de {student}

objective_classify: >-
  Clasificar puntos nuevos con el algoritmo de los K vecinos más cercanos (KNN), calculando cada
  distancia y cada votación, y ver cómo cambia la respuesta según {factors}.
objective_draw: >-
  Dibujar la frontera entre las clases que predice el algoritmo de los K vecinos más cercanos (KNN).
objective_evaluate: >-
  Medir cuánto acierta un clasificador de K vecinos más cercanos (KNN) en filas que no ha visto, y
  elegir K a partir de esos resultados.
objective_evaluate_too: >-
  Además, medir cuánto acierta el clasificador en filas que no ha visto, y elegir K a partir de esos
  resultados.
factor_k: el valor de K
factor_metric: la métrica
factor_scaling: el escalado
factor_weights: el peso de cada voto
factor_place: la posición del punto

theory_idea: >-
  KNN parte de una sola idea: las cosas que se parecen suelen ser de la misma clase. Para clasificar
  un punto nuevo, busca las K filas etiquetadas más cercanas y las hace votar. Es un método
  **perezoso**, pues entrenar consiste solo en guardar las filas y todo el trabajo se deja para
  cuando llega un punto. También es **no paramétrico**: no ajusta ninguna ecuación, así que la
  frontera entre dos clases puede tomar la forma que le den los datos.
theory_distance:
  one: '**Distancia.** Sean $x$ una fila y $q$ el punto nuevo, ambos con $n = {count}$ atributo.'
  other: '**Distancia.** Sean $x$ una fila y $q$ el punto nuevo, ambos con $n = {count}$ atributos.'
theory_euclidean: 'La distancia euclídea es la longitud del segmento que los une:'
theory_manhattan: >-
  La distancia de Manhattan suma las diferencias, como quien recorre las manzanas de una ciudad:
theory_chebyshev: 'La distancia de Chebyshev es la mayor de las diferencias, atributo a atributo:'
theory_minkowski: >-
  La distancia de Minkowski eleva cada diferencia a un exponente $p$, que aquí es {exponents}. Con
  $p = 1$ es la distancia de Manhattan, y con $p = 2$, la euclídea; cuanto mayor es $p$, más cuenta
  la mayor diferencia:
theory_cosine: >-
  La distancia del coseno compara direcciones sin atender al tamaño. Vale 0 si los vectores apuntan
  en el mismo sentido, 1 si son perpendiculares y 2 si son opuestos. Si alguno es nulo, se toma 1:
theory_hamming: >-
  La distancia de Hamming cuenta los atributos en los que difieren, sea mucho o poco. Cada corchete
  vale 1 si se cumple y 0 si no:
theory_text: >-
  Los textos no se pueden restar, así que en un atributo de texto la diferencia es 0 si los valores
  coinciden y 1 si no.
theory_text_unscaled: Estos atributos nunca se escalan.
theory_scaling: >-
  **Escalado.** Un atributo con números grandes pesaría más que los demás, por lo que antes se llevan
  todos a una escala común.
theory_minmax: 'El escalado mín–máx convierte el menor valor de un atributo en 0 y el mayor en 1:'
theory_zscore: >-
  La puntuación z indica a cuántas desviaciones típicas de la media está un valor. Con $N$ filas de
  entrenamiento:
theory_fitting: >-
  Estos números se obtienen solo de las filas de entrenamiento. Un punto nuevo se escala con los
  mismos, aunque quede fuera de su rango.
theory_vote: '**La votación.**'
theory_equal_votes: >-
  Con votos iguales, cada uno de los K vecinos da un voto a su clase, y gana la más votada.
theory_weighted_votes: >-
  En una votación ponderada, un vecino cercano cuenta más que uno lejano, y gana la clase con mayor
  peso total:
theory_or: o
theory_zero_distance: >-
  Un vecino a distancia 0 tendría un peso infinito. Si los hay, votan solo ellos, con un voto cada
  uno.
theory_ties_all: >-
  **Empates.** Participan todas las filas tan cercanas como la K-ésima, así que puede haber más de K
  vecinos.
theory_ties_vary: Algún ejercicio puede tratar esas filas de otro modo.
theory_ties_row_order: >-
  **Empates.** Las filas que están a la misma distancia conservan el orden de la tabla, y se toman
  exactamente K.
theory_tied_vote: Si hay empate a votos, gana {rule}.
theory_tied_vote_varies: Si hay empate a votos, gana {rule}, salvo que un ejercicio diga otra cosa.
theory_conventions: >-
  Estas reglas son convenios, y otro programa puede seguir otros, de modo que una predicción que
  depende de un empate merece menos confianza.

dataset_size:
  one: El conjunto de datos tiene una fila, con {features} y una clase.
  other: El conjunto de datos tiene {count} filas, cada una con {features} y una clase.
dataset_features:
  one: un atributo
  other: '{count} atributos'
dataset_classes:
  1: Todas las filas son de la clase {classes}, así que todas las predicciones también lo serán.
  other: Las {count} clases son {classes}.
dataset_class:
  one: '{name} ({count} fila)'
  other: '{name} ({count} filas)'
dataset_first_rows: La tabla muestra las {count} primeras filas.
dataset_first_features: Solo caben los {count} primeros atributos.
dataset_file: '**Cómo se ha leído el archivo.** Las filas proceden de {file}.'
dataset_workbook: '**Cómo se ha leído el archivo.** Las filas proceden de la hoja {sheet} de {file}.'
dataset_no_header: No tiene cabecera.
dataset_columns:
  one: La clase está en la columna {label}, y el atributo es {features}.
  other: La clase está en la columna {label}, y los atributos son {features}.
dataset_text_features:
  one: Un atributo es de texto.
  other: Hay {count} atributos de texto.
dataset_decimal_commas: Las comas de los números se leen como separador decimal.
dataset_skipped:
  one: Una línea del archivo no forma parte de la tabla y se ha omitido.
  other: Se han omitido {count} líneas del archivo que no forman parte de la tabla.
dataset_id: La columna {column} solo da nombre a las filas y no interviene en las distancias.
dataset_unnamed_id: La columna sin título solo da nombre a las filas y no interviene en las distancias.
dataset_unused:
  one: La columna {columns} no se usa.
  other: Las columnas {columns} no se usan.
dataset_dropped:
  one: Se descarta una fila a la que le falta un valor; las demás conservan su número.
  other: Se descartan {count} filas a las que les falta algún valor; las demás conservan su número.
dataset_copy: El archivo `{file}` acompaña a esta práctica y contiene las filas que se usan.
dataset_copy_names: Su primera columna da el nombre de cada fila.
dataset_copy_numbers: Su primera columna da el número de cada fila.
dataset_restating: >-
  **Revisa los atributos.** Los valores de {features} se corresponden uno a uno con las clases. Un
  atributo que solo repite la etiqueta hace que cualquier clasificador parezca mejor de lo que es.
dataset_plot_alt: Diagrama de dispersión de las filas según {axes}, con la clase de cada una
dataset_plot_caption: Las filas según {axes}.

plot_partial: >-
  El gráfico muestra {count} de los {features} atributos. Las distancias reales los usan todos, así
  que no se pueden medir en él.
plot_close_up: Solo se ve el entorno del punto.
plot_sample: Se dibujan {count} de las {rows} filas que caen dentro del marco.

step_choose_k: Elige K, el número de vecinos que votan.
step_scale: Ajusta el {scaling} con las filas de entrenamiento, y aplícalo a ellas y al punto nuevo.
step_measure: Calcula la {metric} entre el punto nuevo y cada fila de entrenamiento.
step_sort: Ordena las filas de menor a mayor distancia. A igual distancia, conserva el orden de la tabla.
step_take: Toma las K primeras filas.
step_take_all: Toma las K primeras filas y las demás que estén tan cerca como la K-ésima.
step_count: Cuenta cuántas son de cada clase.
step_weigh: Da a cada una el peso $1/d$ y suma los pesos de cada clase.
step_weigh_squared: Da a cada una el peso $1/d^2$ y suma los pesos de cada clase.
step_most_votes: Predice la clase más votada. Si hay empate, gana {rule}.
step_largest_total: Predice la clase con mayor peso total. Si hay empate, gana {rule}.

fit_minmax: 'En el escalado mín–máx, a cada atributo se le resta su mínimo y se divide entre su rango:'
fit_zscore: >-
  Para obtener las puntuaciones z, a cada atributo se le resta su media y se divide entre su
  desviación típica:
fit_more:
  one: El atributo restante se escala del mismo modo.
  other: Los otros {count} atributos se escalan del mismo modo.
fit_all_rows: 'Las filas quedan así:'
fit_first_rows: 'Las {count} primeras filas quedan así:'
fit_for_points: Para clasificar puntos nuevos, el escalado se ajusta con todo el conjunto de datos.
fit_leave_one_out: Este es el escalado de la primera ronda, ajustado con todas las filas menos la primera.
fit_folds: >-
  Este es el escalado de la primera ronda, ajustado con las filas que no están en la primera
  partición.
fit_holdout:
  one: Este es el escalado, ajustado con la única fila de entrenamiento.
  other: Este es el escalado, ajustado con las {count} filas de entrenamiento.
fit_test_rows:
  one: Este es el escalado, ajustado con la única fila de entrenamiento.
  other: Este es el escalado, ajustado con las {count} filas de entrenamiento.
fit_test_file: Este es el escalado, ajustado con el conjunto de datos, sin las filas de prueba.

example_opening:
  1: Clasificamos el punto {point} con {ks}, usando {settings}.
  other: Clasificamos {count} puntos con {ks}, usando {settings}.
classify_heading: '{point} con {ks}'
classify_settings: Con {settings}.

working_heading: 'Punto {number}: {point}'
working_scaled: >-
  Escalado del mismo modo, el punto es {point}. Los valores se muestran redondeados, pero se opera
  con todas sus cifras.
working_text: En un atributo de texto, la diferencia es 0 si los valores coinciden y 1 si no.
working_nearest: 'Para el vecino más cercano, {rows}:'
working_nearest_scaled: 'Para el vecino más cercano, {rows}, con los valores escalados:'
working_zero_vector: Uno de los dos vectores es nulo, así que $d = 1$.
working_ranking: Al hacer lo mismo con todas las filas, quedan en este orden.
working_same_ranking: Las distancias y el orden son los del ejemplo resuelto.
working_weights: 'Los vecinos tienen estos pesos:'
working_ties_of: 'Empates del punto {number}, {point}:'
working_length: El módulo del propio punto es {length}.
working_terms_mismatches: Δ vale 1 donde la fila difiere del punto.
working_terms_differences: Δ es el valor de la fila menos el del punto.
working_terms_scaled: Δ es el valor escalado de la fila menos el del punto.

ranking_from_k: La última columna es el menor K con el que la fila vota.
ranking_more: La tabla muestra las {count} filas más cercanas de las {rows} que hay.
ranking_equal: '{Rows} empatan a distancia {distance}.'
ranking_equal_nearest: '{Rows} empatan en el primer puesto, a distancia {distance}.'
ranking_row_order: A igual distancia se conserva el orden de la tabla.
ranking_on_a_row: >-
  El punto está a distancia 0 de alguna fila, así que solo cuentan esas filas, con un voto cada una.

neighbours_alt:
  1: Diagrama de dispersión de las filas según {axes}, con el punto {point} unido a la más cercana
  other: >-
    Diagrama de dispersión de las filas según {axes}, con el punto {point} unido a las {count} más
    cercanas
neighbours_caption:
  1: El punto de prueba y su vecino más cercano.
  other: El punto de prueba y sus {count} vecinos más cercanos.
neighbours_joined: Las líneas lo unen a los {count} primeros.
neighbours_left_out: Una fila entre paréntesis está tan cerca como el último de ellos, pero queda fuera.
neighbours_stretched: >-
  Los ejes tienen escalas distintas, así que la longitud de una línea en el dibujo no es la distancia.
bars_alt: Gráfico de barras de las distancias de {point} a las filas más cercanas
bars_caption:
  1: Las filas más cercanas y sus distancias. La primera es el vecino.
  other: Las filas más cercanas y sus distancias. Las {count} primeras son los vecinos.

points_heading: Los {count} puntos
points_more:
  one: La tabla omite el último punto.
  other: La tabla omite los {count} últimos puntos.
points_same_between:
  one: Se omite un valor de K en el que ningún punto cambia de clase.
  other: Se omiten {count} valores de K en los que ningún punto cambia de clase.
points_changes_between:
  one: En la tabla no cabe otro valor de K en el que algún punto cambia de clase.
  other: En la tabla no caben otros {count} valores de K en los que algún punto cambia de clase.

vote_one_k: 'Con K = {k}, la votación queda así:'
vote_every_k: 'El mismo orden sirve para todos los valores de K:'
vote_rounded: Los pesos se muestran redondeados, pero se suman con todas sus cifras.
vote_more:
  one: La tabla omite un valor de K.
  other: La tabla omite {count} valores de K.
vote_kept: Conserva, mientras caben, aquellos en los que la clase cambia o depende de un empate.
vote_harmless_ties: >-
  Con {ks}, el orden de la tabla decide un empate por el último puesto, pero ninguna otra elección
  cambiaría la clase.
vote_votes_alt: Gráfico de los votos de cada clase para el punto {point}
vote_weights_alt: Gráfico del peso total de cada clase para el punto {point}

tie_distances: '**Empate de distancias con K = {k}.**'
tie_rows:
  2: '{Rows} están a distancia {distance}, y solo queda un puesto.'
  other: '{Rows} están a distancia {distance}, y solo hay sitio para {places} de esas filas.'
tie_all_take_part: '{Rows} empatan a distancia {distance}, así que participan {count} filas en vez de {k}.'
tie_row_order: Por el orden de la tabla, tomamos {voting} y dejamos fuera {left_out}.
tie_swap_wins: Con {taken} en lugar de {dropped}, ganaría {class}.
tie_swap_draws: >-
  Con {taken} en lugar de {dropped}, {class} empataría a votos, y la regla de desempate elegiría
  {winner}.
tie_all_choices: En conjunto, otras elecciones podrían dar {classes}.
tie_harmless: Cualquier otra elección da también **{prediction}**.
tie_other_choice: Otra elección podría dar {classes}.
tie_vote: '**Empate a votos con K = {k}.** {classes} tienen el mismo total, {total}.'
tie_lowest_label: Gana la etiqueta que va primero en orden, es decir, {prediction}.
tie_nearest: De sus vecinos, el más cercano es {rows}, así que gana {prediction}.
tie_nearest_by_order: >-
  De sus vecinos, el más cercano es {rows} (por el orden de la tabla, pues hay un rival igual de
  cerca), así que gana {prediction}.
tie_other_rule: Otra regla podría dar {classes}.

verdict: '**Conclusión:**'
verdict_won: el punto {point} se clasifica como **{prediction}**, por {score}.
verdict_tied: el punto {point} se clasifica como **{prediction}**, por la regla de desempate.
course_steady: el punto {point} es de la clase **{prediction}** con todos los valores de K probados.
course_changes: el punto {point} es de la clase **{prediction}** con K = {k}, y pasa a ser {changes}.
course_change: '**{after}** con K = {k}'
course_more:
  one: Después cambia una vez más.
  other: Después cambia {count} veces más.

evaluation_opening: >-
  Un clasificador debe juzgarse con filas que no ha visto. Calculamos {score} para {ks}, usando
  {split}, con {settings}.
evaluation_tuned: >-
  Un clasificador debe juzgarse con filas que no han servido ni para construirlo ni para elegir K.
  Con {settings}, comparamos {score} para {ks} en el conjunto de entrenamiento, y después probamos
  solo el mejor K, usando {split}.
evaluation_withheld: Los resultados para {ks} los calcularás tú en los ejercicios.
evaluation_all_withheld: >-
  Un clasificador debe juzgarse con filas que no ha visto. Lo harás en los ejercicios, con
  {settings}, salvo que alguno diga otra cosa.

plan_leave_one_out: Cada una de las {count} filas se aparta por turno y se clasifica con las demás.
plan_folds: >-
  Las filas se reparten en {folds} particiones que mantienen la proporción de las clases. Cada
  partición se clasifica por turno con las demás, de modo que cada fila se prueba una vez.
plan_holdout:
  one: Una de las {rows} filas se reserva para la prueba, y el resto es el conjunto de entrenamiento.
  other: >-
    De las {rows} filas, {count} se reservan como conjunto de prueba, y el resto es el conjunto de
    entrenamiento.
plan_stratified: >-
  De las {rows} filas, {count} se reservan como conjunto de prueba, manteniendo la proporción de las
  clases, y el resto es el conjunto de entrenamiento.
plan_test_rows:
  one: >-
    La única fila en la que {column} vale {values} se reserva para la prueba, y el resto es el
    conjunto de entrenamiento.
  other: >-
    Las {count} filas en las que {column} vale {values} se reservan como conjunto de prueba, y el
    resto es el conjunto de entrenamiento.
plan_test_set: El conjunto de prueba contiene {rows}.
plan_fold: La partición {number} contiene {rows}.
plan_tune: >-
  Para elegir K, las filas de entrenamiento se reparten en {count} particiones, y cada una se predice
  con las demás. Gana el K con mejor resultado medio, como en `GridSearchCV` con `cv={call}`.
plan_test_file: Las filas de prueba proceden de {file}, y se entrena con todo el conjunto de datos.
plan_scikit_learn: En scikit-learn, `{call}` hace el mismo reparto.
plan_dropped:
  one: Se descarta una fila de ese archivo a la que le falta un valor.
  other: Se descartan {count} filas de ese archivo a las que les falta algún valor.
plan_scaling_once: >-
  El escalado se ajusta solo con las filas de entrenamiento, para que no se filtre información de las
  de prueba.
plan_scaling_each_round: >-
  En cada ronda, el escalado se ajusta de nuevo solo con las filas de entrenamiento, para que no se
  filtre información de las de prueba.

theory_balanced_accuracy: >-
  La **exactitud equilibrada** toma la proporción de filas de cada clase que se reconocen y promedia
  esas proporciones. Así, una clase rara cuenta tanto como una frecuente.
theory_precision: La **precisión** mide con qué frecuencia se acierta al predecir una clase.
theory_recall: La **sensibilidad** (*recall*) mide qué parte de las filas de una clase se reconoce.
theory_f1: >-
  **F1** es la media armónica de la precisión y la sensibilidad, así que solo es alta si ambas lo son.
theory_counts: >-
  Sean $TP$ las filas de una clase que se reconocen, $FN$ las que se escapan y $FP$ las de otras
  clases que se confunden con ella:
theory_empty_share: Si el denominador es 0, la medida se toma como 0.
theory_positive: Aquí la clase es {positive}.
theory_macro: El macropromedio es la media de esta medida sobre todas las clases.

scores_alt: >-
  Gráfico de líneas con {score} en función de K, en las filas reservadas y en las de entrenamiento.
  El mejor valor es {value}, con K = {k}
scores_caption: Cómo varía {score} con K.
scores_caption_gap: >-
  Una gran separación entre las líneas indica sobreajuste; donde ambas empeoran, K es demasiado
  grande.
scores_more:
  one: El gráfico muestra también el valor de K que la tabla omite.
  other: El gráfico muestra también los {count} valores de K que la tabla omite.
scores_training: >-
  El resultado en entrenamiento se mide con las propias filas de entrenamiento. Cada una está
  entonces entre sus propios vecinos, lo que favorece a un K pequeño.
scores_training_weighted: >-
  El resultado en entrenamiento se mide con las propias filas de entrenamiento. Cada una está
  entonces a distancia 0 de sí misma y, al ponderar, solo cuentan esas filas, así que no sirve para
  elegir K.
scores_training_sample: Aquí se mide con una muestra de {count} filas.
scores_ties: '«Por desempate» cuenta las predicciones que podrían cambiar con otra forma de desempatar.'
scores_lowest_label: >-
  En la última columna, un empate a votos lo gana la etiqueta que va primero en orden, como en
  scikit-learn.
scores_repeated:
  one: '**Filas repetidas.** Una fila de entrenamiento tiene los mismos atributos que otra anterior.'
  other: >-
    **Filas repetidas.** Hay {count} filas de entrenamiento con los mismos atributos que otra
    anterior.
scores_repeated_effect: >-
  Por eso, una fila de prueba puede tener a su gemela entre los vecinos. Si son copias de un mismo
  registro, los resultados parecen mejores de lo que son, sobre todo con un K pequeño.
scores_best: '**El mejor K es {k}**, con el que {score} es {value}.'
scores_tuned: '**La validación cruzada elige K = {k}**, con el que {score} es, de media, {value}.'
scores_folds: Es la media de {values}.
scores_test: >-
  **En el conjunto de prueba, {score} con K = {k} es {value}.** Esas filas no han intervenido en la
  elección de K, así que la estimación es imparcial.
scores_equally_good:
  one: El resultado es el mismo con K = {values}, y nos quedamos con el menor de los dos.
  other: El resultado es el mismo con K = {values}, y nos quedamos con el menor K.
scores_just_short:
  one: El resultado con K = {values} es peor, aunque el redondeo oculta la diferencia.
  other: Los resultados con K = {values} son peores, aunque el redondeo oculta la diferencia.
scores_optimistic: >-
  Este resultado es optimista, porque las mismas filas han servido para elegir K y para evaluarlo.
  Para una estimación imparcial, hay que elegir K por validación cruzada en el conjunto de
  entrenamiento y solo después evaluarlo en el de prueba.
scores_one_k: '**Con K = {k}, {score} es {value}.**'
scores_row_order: >-
  **El orden de la tabla decide muchas predicciones.** Con K = {k}, {count} de las {tested} dependen
  de un empate. Si participaran todas las filas tan cercanas como la K-ésima (`distance_ties: all`),
  {score} sería {value}.
baseline_worse: Como referencia, respondiendo siempre **{answer}** se obtendría {value}.
baseline_as_well: '**K = {k} no es mejor que responder siempre {answer}**, que también obtiene {value}.'
baseline_better: '**K = {k} es peor que responder siempre {answer}**, que obtiene {value}.'
baseline_missed: Con K = {k} no se reconoce ni una sola fila de {classes}.
baseline_found:
  one: K = {k} reconoce la única fila de {name}.
  other: K = {k} reconoce {found} de las {count} filas de {name}.

classes_heading: Clase por clase, con K = {k}
classes_matrix: >-
  La matriz de confusión tiene una línea por cada clase real y una columna por cada clase predicha.
  Los aciertos están en la diagonal.
classes_matrix_numbered: Las columnas están numeradas igual que las líneas.
classes_confusions: >-
  Una matriz de confusión de {count} clases no cabría, así que se muestran los errores más frecuentes.
classes_measures: >-
  La precisión es la proporción de aciertos entre las predicciones de una clase; la sensibilidad, la
  proporción de sus filas que se reconocen; y F1, la media armónica de ambas.
classes_working: 'Con estos recuentos, {score} es:'
tested_no_mistake: No se falla en ninguna fila.
tested_all_right: Se acierta en todas las filas de prueba.
tested_all: Estas son todas las filas de prueba, con los errores resaltados.
tested_mistakes:
  one: Esta es la única fila mal clasificada.
  other: Estas son las {count} filas mal clasificadas.
tested_first_mistakes: Estas son las {shown} primeras de las {count} filas mal clasificadas.

objective_evaluate_regression: >-
  Medir con qué error la regresión de los K vecinos más cercanos (KNN) predice filas que no ha visto,
  y elegir K a partir de esos resultados.
objective_evaluate_too_regression: >-
  Además, medir con qué error predice el modelo filas que no ha visto, y elegir K a partir de esos
  resultados.
split_folds_regression: validación cruzada de {folds} particiones
evaluation_opening_regression: >-
  Un modelo debe juzgarse con filas que no ha visto. Calculamos {score} para {ks}, usando {split},
  con {settings}.
evaluation_tuned_regression: >-
  Un modelo debe juzgarse con filas que no han servido ni para construirlo ni para elegir K. Con
  {settings}, comparamos {score} para {ks} en el conjunto de entrenamiento, y después probamos solo
  el mejor K, usando {split}.
evaluation_all_withheld_regression: >-
  Un modelo debe juzgarse con filas que no ha visto. Lo harás en los ejercicios, con {settings},
  salvo que alguno diga otra cosa.
plan_leave_one_out_regression: Cada una de las {count} filas se aparta por turno y se estima con las demás.
plan_folds_regression: >-
  Las filas se reparten en {folds} particiones. Cada partición se estima por turno con las demás, de
  modo que cada fila se prueba una vez.
theory_errors: >-
  **Errores.** Sean $y$ un valor real e $\hat y$ su estimación, en $m$ filas de prueba. La raíz del
  error cuadrático medio (RMSE) y el error absoluto medio (MAE) se miden en las unidades de la
  variable objetivo, y la primera da más peso a los errores grandes:
theory_r2: >-
  R² compara los errores con la dispersión de los valores reales en torno a su media. Vale 1 si el
  ajuste es perfecto y 0 si es tan bueno como esa media, y es negativo si es peor:
scores_ties_regression: >-
  «Por desempate» cuenta las estimaciones cuyo último vecino se elige por el orden de la tabla.
scores_row_order_regression: >-
  **El orden de la tabla decide muchas estimaciones.** Con K = {k}, elige el último vecino en {count}
  de las {tested}. Si participaran todas las filas tan cercanas como la K-ésima
  (`distance_ties: all`), {score} sería {value}.
baseline_worse_regression: >-
  Como referencia, prediciendo siempre la media de entrenamiento se obtendría {value}.
baseline_as_well_regression: >-
  **K = {k} no es mejor que predecir siempre la media de entrenamiento**, que también obtiene {value}.
baseline_better_regression: >-
  **K = {k} es peor que predecir siempre la media de entrenamiento**, que obtiene {value}.
errors_heading: Los errores con K = {k}
errors_rows: Estas son todas las filas de prueba. El error es el valor real menos la estimación.
errors_working:
  one: 'Para la única fila de prueba:'
  other: 'Al sustituir las sumas de las {count} filas de prueba:'
errors_no_spread: >-
  Los valores reales no tienen dispersión, así que R² se toma como 1 si el ajuste es perfecto y como 0
  si no.
errors_alt: Diagrama de dispersión de las estimaciones con K = {k} frente a los valores reales
errors_caption: Estimaciones frente a valores reales. Una fila por encima de la línea está sobrestimada.
errors_sample: Se dibujan {count} de las {rows} filas de prueba.

program_needs: Este programa solo necesita NumPy.
program_needs_sklearn: Este programa necesita NumPy y scikit-learn.
program_reads: Lee {files} de la carpeta en la que se ejecuta.

code_unicode: Sin esto, puede que Windows no imprima algunas letras.
code_defused: El apóstrofo inicial evita que una hoja de cálculo ejecute el valor.
code_encode: Las filas como números. Cada palabra pasa a ser su posición en WORDS.
code_classes: y guarda posiciones de esta lista, que sigue el orden de las etiquetas.
code_minmax: Las filas y el punto, escalados para que en las filas cada atributo vaya de 0 a 1.
code_zscore: Las filas y el punto, en desviaciones típicas respecto a la media de las filas.
code_constant: Una columna constante no se puede escalar.
code_gaps: Cuánto difiere cada valor del que tiene el punto. Dos palabras, 0 o 1.
code_euclidean: La distancia en línea recta de cada fila al punto.
code_manhattan: La suma de las diferencias de cada fila con el punto.
code_chebyshev: La mayor diferencia de cada fila con el punto.
code_minkowski: La distancia de Minkowski de cada fila al punto.
code_hamming: En cuántos atributos difiere cada fila del punto.
code_cosine: Para cada fila, 1 menos el coseno de su ángulo con el punto.
code_zero_vector: Un vector nulo no tiene dirección.
code_rank: Las posiciones de las filas, de menor a mayor distancia, y esas distancias.
code_round: Dos distancias iguales pueden diferir en las últimas cifras; se quitan.
code_stable: A igual distancia, orden de la tabla.
code_all_tied: Las filas tan cercanas como la K-ésima.
code_vote: La etiqueta más frecuente. Llegan de menor a mayor distancia.
code_vote_weighted: La etiqueta con más peso. Todo llega de menor a mayor distancia.
code_exact_match: Si hay filas en el punto, votan solo ellas.
code_exact_match_regression: Si hay filas en el punto, cuentan solo ellas.
code_average: La media de los valores objetivo.
code_average_weighted: La media ponderada de los valores, que llegan de menor a mayor distancia.
code_nearest: Desempata el más cercano.
code_lowest_label: Desempata la menor etiqueta.
code_predict: Para cada K, la predicción de cada punto.
code_cross_validate: Para cada K, la predicción de cada fila a partir de las otras particiones.
code_pipeline: En un pipeline, el escalado se ajusta solo con las filas de entrenamiento.
code_one_hot: Dos palabras difieren en dos columnas, que juntas deben contar como 1.
code_all_tested: Cada fila se prueba una vez.
code_smallest_k: Si empatan, el menor K.
code_row_order: A igual distancia, decide el orden de la tabla.
code_tune: K se elige solo con las filas de entrenamiento, por la media de las particiones.
code_report: Imprime la calidad de las predicciones.

printed_point: 'Punto {number}, filas de menor a mayor distancia:'
printed_distance: '{distance} {class}'
printed_row: '{distance} {class} (fila {row})'
printed_k: 'K = {k}:'
printed_k_mean: 'K = {k}: estimación media'
printed_k_accuracy: 'K = {k}: exactitud {value}'
printed_k_balanced_accuracy: 'K = {k}: exactitud equilibrada {value}'
printed_k_precision: 'K = {k}: precisión {value}'
printed_k_recall: 'K = {k}: sensibilidad {value}'
printed_k_f1: 'K = {k}: F1 {value}'
printed_k_rmse: 'K = {k}: RMSE {value}'
printed_k_mae: 'K = {k}: MAE {value}'
printed_k_r2: 'K = {k}: R2 {value}'
printed_best: 'Mejor K: {k}'
printed_tested: 'Real {truth}, predicción {guess}:'
printed_right: acierto
printed_wrong: ERROR
printed_estimate: 'Real {truth}, estimación {guess}'
printed_errors: 'RMSE {rmse}, MAE {mae}, R2 {r_squared}'
printed_accuracy: 'Exactitud: {accuracy}'
printed_matrix: 'Matriz de confusión (filas: clase real; columnas: predicha):'
printed_class: 'Clase {class}: precisión {precision}, sensibilidad {recall}, F1 {f_score}'

output_may_differ: 'Estos son los resultados exactos. El programa puede imprimir algunos de otro modo:'
output_rows: '{name}: las listas de filas más cercanas.'
output_predictions: '{name}: las predicciones para {ks}.'
output_scores: '{name}: los resultados para {ks}.'
output_scores_and_rest: '{name}: los resultados para {ks} y, por tanto, el mejor K y las líneas siguientes.'
output_best: '{name}: el mejor K y las líneas siguientes.'
output_ks: K = {values}
output_results: '{name}: los resultados de la prueba con {ks}.'
output_averages: '{name}: la última cifra de una media.'
output_because_tie: Varias filas están justo a la distancia de la K-ésima, y scikit-learn puede tomar cualquiera.
output_because_rounding: Algunos valores están tan próximos que en coma flotante no se distinguen.
output_because_undefined: R² no está definido si todas las filas tienen el mismo valor objetivo.
output_because_unchecked: >-
  Dos filas pueden estar a la misma distancia, o tan cerca de estarlo que en coma flotante no se
  distingan: no se ha comprobado.

task_name: Ejercicio {number}
task_name_titled: 'Ejercicio {number}: {title}'
task_points:
  one: Clasifica el punto {points} con {ks}.
  other: Clasifica los puntos {points} con {ks}.
task_points_file:
  one: Clasifica el punto de `{file}` con {ks}.
  other: Clasifica los {count} puntos de `{file}` con {ks}.
task_points_personal:
  one: Clasifica el punto de tu hoja individual con {ks}.
  other: Clasifica los {count} puntos de tu hoja individual con {ks}.
task_evaluate: Calcula {score} para {ks}, usando {split}.
task_tune: >-
  Compara {score} para {ks} en el conjunto de entrenamiento, y después prueba el mejor K, usando
  {split}.
task_changes: Esta vez, trabaja con {changes}.
task_test_file: Encontrarás las filas de prueba en `{file}`.
task_distances: 'Distancias a {point}:'
task_plot_scores: Representa {score} en función de K.
task_best_k: 'Mejor K:'
task_best_score: 'Su resultado:'
task_test_score: 'Su resultado en el conjunto de prueba:'
task_no_marks: Este ejercicio no puntúa.
task_answer: 'Respuesta:'
task_solution: '**Solución propuesta.**'

worksheet_computer_file: 'Este ejercicio se hace con ordenador: las filas están en `{file}`.'
worksheet_computer_program: 'Este ejercicio se hace con ordenador: las filas están en el programa del guion.'
worksheet_more_ranks: Continúa la ordenación en otra hoja.
worksheet_same_ranking: El ejemplo resuelto ya tiene las filas ordenadas, así que parte de ahí.
worksheet_same_ks: Para {ks}, el resultado del ejemplo te sirve para comprobar tu método.
worksheet_scaled_point: 'El punto {point}, escalado:'
worksheet_weights: 'Los vecinos de {point} y sus pesos:'

question_number: P{number}
question_class: La clase predicha
question_neighbours: Los vecinos, por su número de fila
question_neighbours_named: Los vecinos, por su nombre
question_distance: La distancia al vecino {k} (al menos 3 cifras significativas)
question_accuracy: La exactitud para K = {k}, en porcentaje y con un decimal
question_accuracy_tuned: La exactitud en las particiones para K = {k}, en porcentaje y con un decimal
question_best_k: El mejor K
question_heading:
  one: '**P{number}** ({count} punto).'
  other: '**P{number}** ({count} puntos).'
question_boundary: Dibuja la frontera de decisión para K = {k} y escribe en cada región su clase.
question_by_hand: Esta respuesta se corrige a mano.
grid_alt: Las filas sobre una cuadrícula
boundary_alt: La frontera de decisión para K = {k}
grid_equal: Una unidad mide lo mismo en los dos ejes.
grid_equal_scaled: >-
  Los ejes muestran los valores originales, y están estirados para que una unidad escalada mida lo
  mismo en los dos.
marks_total:
  one: Las preguntas valen {count} punto en total.
  other: Las preguntas valen {count} puntos en total.
question_more:
  one: La última pregunta sigue el mismo esquema.
  other: Las otras {count} preguntas siguen el mismo esquema.

deal_students:
  one: La lista tiene un estudiante.
  other: La lista tiene {count} estudiantes.
deal_points:
  one: Se ha repartido un punto, y su clase no depende de ningún empate.
  other: Se han repartido {count} puntos distintos, y ninguno depende de un empate.
deal_guessable: >-
  **Estos datos solo admiten una combinación de respuestas**, así que se puede adivinar. Pide también
  los vecinos o la distancia.
deal_mixed: >-
  Con estos datos, casi todos los puntos cuya clase cambia con K dan las mismas respuestas. Se
  mezclan con puntos en los que K no influye, para que no compense adivinar.
deal_sample: >-
  Las soluciones de cada estudiante están en `class/keys`. Como muestra, este es el desarrollo para
  {sample}.

compared_example: '**Comparación con el ejemplo resuelto.**'
compared_evaluation: '**Comparación con la primera evaluación.**'
compared_one_change: Al usar {changes}, la clase de {point} con K = {k} pasa de {before} a {after}.
compared_changes:
  one: Al usar {changes}, cambia {count} de las {total} predicciones del ejemplo resuelto.
  other: Al usar {changes}, cambian {count} de las {total} predicciones del ejemplo resuelto.
compared_no_change: Al usar {changes}, no cambia ninguna predicción del ejemplo resuelto para {ks}.
compared_other_neighbours: >-
  Al usar {changes}, no cambia ninguna predicción del ejemplo resuelto para {ks}, aunque votan otras
  filas.
compared_stays: Al usar {changes}, {score} con el mejor K se mantiene en {after}, ahora con K = {after_k}.
compared_rises: >-
  Al usar {changes}, {score} con el mejor K sube de {before} (K = {before_k}) a {after}
  (K = {after_k}).
compared_falls: >-
  Al usar {changes}, {score} con el mejor K baja de {before} (K = {before_k}) a {after}
  (K = {after_k}).

notebook_working: 'Ejercicio {number}: resuélvelo aquí.'
notebook_answer: '**Tu respuesta al ejercicio {number}.** Haz doble clic aquí para escribirla.'

exercise_opening: >-
  Programa tú el clasificador, en Python con NumPy, usando {settings}. A igual distancia se conserva
  el orden de la tabla y, si hay empate a votos, gana {rule}.
exercise_opening_regression: >-
  Programa tú el modelo, en Python con NumPy, usando {settings}. A igual distancia se conserva el
  orden de la tabla.
exercise_in_handout: Completa las funciones de Python que el guion da para este ejercicio.
exercise_setup: Este código carga las filas en `X` y sus clases en `y`.
exercise_setup_regression: Este código carga las filas en `X` y sus valores objetivo en `y`.
exercise_stubs: En cada función, sustituye la última línea por código que devuelva lo que dice su descripción.
exercise_solution: Esta es una forma de escribir las funciones.
exercise_checks: Estas comprobaciones comparan las funciones con el ejemplo resuelto.
code_check_nearest: Las filas más cercanas del ejemplo, contadas desde 0, y sus distancias.
check_distances: Las distancias no son las del ejemplo resuelto.
check_ranking: rank debe dar las posiciones y las distancias, de menor a mayor distancia.
check_prediction: La predicción para K = {k} no es la del ejemplo resuelto.
check_passed: Todas las comprobaciones son correctas.

sheet_rows_in_file: Usa las {count} filas de `{file}`, que acompaña al guion.
sheet_rows_in_program: Usa las {count} filas del programa del guion.
sheet_features: Los atributos son, por este orden, {features}.
sheet_all_ties: Participan todas las filas tan cercanas como la K-ésima, aunque sean más de K.
sheet_settings: >-
  Salvo que un ejercicio diga otra cosa, usa {settings}. A igual distancia se conserva el orden de la
  tabla y, si hay empate a votos, gana {rule}.

explore: Explorar
explore_metric: Métrica
explore_scaling: Escalado
explore_weights: Pesos
explore_across: Eje horizontal
explore_up: Eje vertical
explore_figure: El punto de prueba entre las filas. Arrástralo o muévelo con las teclas de flecha.
explore_hide: Ocultar la conclusión
explore_copy: Copiar como ejercicio
explore_copied: Copiado. Pégalo bajo la clave tasks del experimento.
explore_question: '**¿Qué predices** para el punto {point}, con K = {k}?'
explore_cross_section: >-
  El mapa fija los demás atributos en los valores del punto. Las filas también difieren en ellos, así
  que una que parece cercana puede no estar entre los vecinos.
explore_sample: El mapa se calcula con una muestra de {count} filas. La conclusión las usa todas.

regions_opening:
  1: >-
    Al clasificar cada punto de la recta y colorearlo según su clase, se ve el clasificador en su
    conjunto. Un K pequeño se ciñe a cada fila; un K grande suaviza las fronteras.
  other: >-
    Al clasificar cada punto del plano y colorearlo según su clase, se ve el clasificador en su
    conjunto. Un K pequeño se ciñe a cada fila; un K grande suaviza las fronteras.
regions_alt: Mapa de la clase predicha para cada valor de {axes}, con K = {k}
regions_legend_alt: Leyenda de los colores y las formas de las clases
regions_parts: '{parts}.'
regions_caption: Regiones de decisión para {ks}, usando {settings}.
regions_same_for: Son las mismas con {settings}.
regions_training:
  one: Solo usan y muestran la única fila de entrenamiento.
  other: Solo usan y muestran las {count} filas de entrenamiento.
regions_best_k: El mejor K de la evaluación es {k}.
regions_partial: >-
  Son las de un clasificador que solo conoce {axes}, así que sus predicciones pueden diferir de las
  del verdadero, que usa los {count} atributos.
regions_sample: Se calculan con una muestra de {count} filas.
regions_drawn: Los mapas dibujan {count} de las {rows} filas.

observed_label: '**{name}:**'
observed_unanimous: con K = {k}, el punto {point} es de la clase **{prediction}**, sin votos en contra.
observed_tied: con K = {k}, el punto {point} es de la clase **{prediction}**, tras un empate a votos.
observed_won: con K = {k}, el punto {point} es de la clase **{prediction}**, por {score} frente a {runner_up}.
observed_all_unanimous: Todas las votaciones son unánimes.
observed_closest: La votación más ajustada es {score}, con K = {k}.
observed_tie: >-
  La predicción con K = {k} depende de un empate: resuelto de otro modo, podría ser {classes}.
observed_ties:
  one: Con un valor de K, la predicción depende de un empate.
  other: Con {count} valores de K, la predicción depende de un empate.
observed_points: con K = {k}, los {count} puntos se clasifican como {classes}.
observed_class:
  one: '{name} ({count} punto)'
  other: '{name} ({count} puntos)'
observed_changing:
  0: Ninguno cambia de clase al aumentar K.
  one: Uno de ellos cambia de clase al aumentar K.
  other: Al aumentar K, {count} de ellos cambian de clase.
observed_points_tied:
  one: En uno de ellos, alguna predicción depende de un empate.
  other: En {count} de ellos, alguna predicción depende de un empate.
observed_peak: '{score} alcanza su mejor valor, {value}, con K = {k}.'
observed_tuned: en la validación cruzada, {score} alcanza su mejor valor, {value}, con K = {k}.
observed_score: '{score} con K = {k} es {value}.'
observed_overfitting: >-
  Con K = {k} es {value}, frente a {training} en las filas de entrenamiento: una señal de sobreajuste.
observed_decline: Con K = {k} ya ha empeorado hasta {value}.
observed_test: En el conjunto de prueba, K = {k} obtiene {value}.
observed_mistake_only:
  one: Con K = {k}, el único error es clasificar {class} como {prediction}, en una fila.
  other: Con K = {k}, el único tipo de error es clasificar {class} como {prediction} ({count} filas).
observed_mistake_commonest: >-
  Con K = {k}, el error más frecuente es clasificar {class} como {prediction} ({count} filas).
observed_mistake_shared:
  one: Con K = {k}, ningún error se repite. Uno de ellos es clasificar {class} como {prediction}.
  other: >-
    Con K = {k}, uno de los errores más frecuentes es clasificar {class} como {prediction}
    ({count} filas).
dominant_share: '**Un atributo domina:** {feature} aporta el {percent}% {distance}.'
dominant_nearly_all: '**Un atributo domina:** {feature} aporta casi la totalidad {distance}.'
dominant_distance_point: de la distancia de {point} a las filas
dominant_distance_rows: de la distancia entre las filas
dominant_squares_point: del cuadrado de la distancia de {point} a las filas
dominant_squares_rows: del cuadrado de la distancia entre las filas
dominant_others:
  one: El otro atributo apenas influye.
  other: Los demás atributos apenas influyen.
dominant_remedy: El escalado lo equilibraría.

insight_k_decides: >-
  **K puede decidir la clase.** El punto {point} es {first_prediction} con K = {first_k}, pero
  {prediction} con K = {k}, así que una predicción dice poco sin su K.
insight_k_steady: >-
  **Una predicción que no cambia con K merece más confianza.** El punto {point} es de la clase
  {prediction} con todos los valores de K probados, de {first_k} a {k}.
insight_large_k: >-
  **Con un K grande se pierde la vecindad.** K = {k} abarca {size} de las {rows} filas, así que
  las lejanas cuentan tanto como las próximas a {point}.
insight_ties: >-
  **Hay que decir cómo se desempata.** Con K = {k}, la predicción para {point} depende de un empate,
  así que dos programas correctos podrían discrepar.
insight_odd_k: >-
  **Con dos clases, conviene un K impar.** Con K = {k}, la votación para {point} queda empatada, lo
  que no puede ocurrir con un número impar de votos iguales.
insight_odd_k_fails: >-
  **Un K impar no impide el empate a votos** si hay más de dos clases. Con K = {k}, la votación para
  {point} queda empatada.
insight_margin: >-
  **El recuento dice más que la conclusión.** Con K = {k}, {prediction} gana en el punto {point} por
  {score}, así que también hay filas de {runner_up} cerca.
insight_method_decides: >-
  **La configuración puede decidir la clase.** Con {changes}, el ejercicio {number} da otra clase al
  mismo punto con el mismo K, así que un resultado debe indicar su configuración.
insight_method_steady: >-
  **Otra configuración no siempre da otro resultado.** Con {changes}, el ejercicio {number} repite las
  predicciones del ejemplo resuelto en los valores de K que comparten.
insight_units: >-
  **Las unidades importan.** Sin escalado, {feature} pesa más que el resto porque sus valores están
  más separados, no porque aporte más información.
insight_overfits: >-
  **Las filas de entrenamiento favorecen a un K pequeño.** Con K = {k}, {score} es {training} en
  ellas, pero {value} en las filas reservadas.
insight_declines: >-
  **Un K mayor no siempre es mejor.** K = {k} incluye filas más lejanas y da peor resultado que
  K = {best_k}.
insight_plateau: >-
  **El mejor K no tiene por qué ser único.** Aquí {count} valores de K comparten el mejor resultado,
  así que estas filas no permiten elegir entre ellos.
insight_baseline: >-
  **Un resultado necesita una referencia.** Aquí {score} es {value}, mientras que dando la misma
  respuesta a todas las filas se obtendría {baseline}.
insight_untested: >-
  **Estas predicciones están sin comprobar.** Nada indica aquí si son correctas. Para elegir K, hay
  que evaluarlo con filas reservadas cuya respuesta se conozca.

result_opening: El algoritmo de los K vecinos más cercanos da estas clases.
result_class: '**{class}** con {ks}'
result_more_points: '{count} más'
result_see_above: Véase más arriba
result_best_k: Con {settings}, el mejor K es **{k}**. Usando {split}, {score} es **{value}**.
result_tuned: >-
  Con {settings}, la validación cruzada en el conjunto de entrenamiento elige K = **{k}**. En una
  única prueba, usando {split}, {score} es **{value}**.
result_one_k: Con {settings}, {score} para K = {k} es **{value}**, usando {split}.

rounding_digits: Conserva al menos {count} cifras significativas en cada paso del cálculo.
rounding_at_the_end: Redondea solo los resultados finales.
rounding_population: 'La desviación típica es la poblacional: divide entre n, no entre n − 1.'

quiz_untitled: K vecinos más cercanos
quiz_variant: '{name}, variante {number}'
quiz_category: '{name} (puntuación: {marks})'
quiz_rows_in_file: Usa las {count} filas de `{file}`.
quiz_label: '{label} para {name}'
quiz_labels: En el archivo figura {labels}.
quiz_download: Descargar `{file}`
quiz_settings: >-
  Usa {settings}. A igual distancia se conserva el orden de la tabla y, si hay empate a votos, gana
  {rule}.
quiz_settings_regression: Usa {settings}. A igual distancia se conserva el orden de la tabla.
quiz_about_k: '{wanted}, para K = {k}.'
quiz_about_point: '{wanted}, para el punto {point} y K = {k}.'
quiz_about_score: '{wanted}.'
quiz_list_rows: Escríbelos en el orden de la tabla, separados por comas.
quiz_upload: Sube una foto de tu dibujo.
quiz_if_answered: ¿Has respondido {answer}?
quiz_cause: 'Posible causa: {causes}.'

feedback_nothing_submitted: No se ha entregado ninguna respuesta.
feedback_attempts: Hay {count} entregas; cuenta la última.
feedback_not_answered: 'P{number}: sin responder.'
feedback_by_hand: 'P{number}: {earned} de {out_of}.'
feedback_pending: 'P{number}: pendiente de corregir a mano.'
feedback_wrong: 'P{number}: has respondido {given}, y la respuesta es {answer}.'
feedback_wrong_with_cause: 'P{number}: has respondido {given}, y la respuesta es {answer} (posible causa: {causes}).'
feedback_on_a_tie: 'P{number}: se da por buena porque depende de un empate; la solución dice {answer}.'
slip_or: '{first}, o bien {last}'
slip_scaling: no haber escalado
slip_euclidean: usar la distancia euclídea
slip_manhattan: usar la distancia de Manhattan
slip_chebyshev: usar la distancia de Chebyshev
slip_weights: no ponderar los votos
slip_k: usar K = {k}
slip_root: olvidar la raíz cuadrada

heading_default_regression: Regresión con los K vecinos más cercanos
regions_title_regression: El modelo ajustado
weights_uniform_regression: pesos iguales
weights_inverse_regression: pesos 1/d
weights_inverse_square_regression: pesos 1/d²
unnamed_label_regression: objetivo
column_votes_regression: Se usa
column_prediction_regression: Estimación
column_sum: Suma
column_weighted_sum: Suma ponderada
column_divisor: Divisor

objective_classify_regression: >-
  Estimar un valor numérico en puntos nuevos mediante la regresión de los K vecinos más cercanos
  (KNN), calculando cada distancia y cada media, y ver cómo cambia la respuesta según {factors}.
factor_weights_regression: el peso de cada vecino

theory_idea_regression: >-
  La regresión KNN parte de una sola idea: las cosas que se parecen suelen tener valores parecidos.
  Para estimar una magnitud, la **variable objetivo**, en un punto nuevo, busca las K filas conocidas
  más cercanas y promedia sus valores. Es un método **perezoso**, pues entrenar consiste solo en
  guardar las filas y todo el trabajo se deja para cuando llega un punto. También es
  **no paramétrico**: no ajusta ninguna ecuación, así que la estimación puede seguir la forma que
  tengan los datos.
theory_mean: '**La media.** Sea $y_i$ el valor objetivo del $i$-ésimo vecino.'
theory_equal_weights: 'Con pesos iguales, la estimación es la media de los K valores:'
theory_equal_weights_all: 'Con pesos iguales, la estimación es la media de los valores de los $m$ vecinos:'
theory_weighted_mean: 'En una media ponderada, un vecino cercano cuenta más que uno lejano:'
theory_zero_distance_regression: >-
  Un vecino a distancia 0 tendría un peso infinito. Si los hay, la estimación es la media simple de
  sus valores, sin los demás.
theory_conventions_regression: >-
  Esto es un convenio, y otro programa puede seguir otro, de modo que una estimación que depende de
  un empate merece menos confianza.

dataset_size_regression:
  one: El conjunto de datos tiene una fila, con {features} y un valor objetivo.
  other: El conjunto de datos tiene {count} filas, cada una con {features} y un valor objetivo.
dataset_target: La variable objetivo, {name}, va de {low} a {high}.
dataset_constant_target: >-
  La variable objetivo, {name}, vale {low} en todas las filas, y lo mismo valdrá cualquier estimación.
dataset_columns_regression:
  one: La variable objetivo está en la columna {label}, y el atributo es {features}.
  other: La variable objetivo está en la columna {label}, y los atributos son {features}.
dataset_restating_regression: >-
  **Revisa los atributos.** Los valores de {features} son los de la variable objetivo. Un atributo
  que solo la repite hace que cualquier modelo parezca mejor de lo que es.
dataset_plot_alt_regression: Diagrama de dispersión de las filas según {axes}, con sus valores objetivo

step_choose_k_regression: Elige K, el número de vecinos que se promedian.
step_add: Suma sus valores objetivo.
step_divide: Divide entre el número de filas tomadas. Esa media es la estimación.
step_weigh_regression: Da a cada una el peso $1/d$, multiplícalo por su valor objetivo y suma los productos.
step_weigh_squared_regression: >-
  Da a cada una el peso $1/d^2$, multiplícalo por su valor objetivo y suma los productos.
step_largest_total_regression: Divide entre la suma de los pesos. Esa media ponderada es la estimación.

fit_for_points_regression: Para los puntos nuevos, el escalado se ajusta con todo el conjunto de datos.
example_opening_regression:
  1: Estimamos la variable objetivo en el punto {point} con {ks}, usando {settings}.
  other: Estimamos la variable objetivo en {count} puntos con {ks}, usando {settings}.
ranking_from_k_regression: La última columna es el menor K con el que la fila cuenta.
ranking_on_a_row_regression: >-
  El punto está a distancia 0 de alguna fila, así que solo cuentan esas filas, todas por igual.
neighbours_estimate: La estrella está a la altura de la estimación. La distancia es solo la separación horizontal.
points_same_between_regression:
  one: Se omite un valor de K en el que no cambia ninguna estimación.
  other: Se omiten {count} valores de K en los que no cambia ninguna estimación.
points_changes_between_regression:
  one: En la tabla no cabe otro valor de K en el que cambia alguna estimación.
  other: En la tabla no caben otros {count} valores de K en los que cambia alguna estimación.

mean_single: 'Con K = {k}, la estimación es el valor de la única fila que cuenta:'
mean_plain: 'Con K = {k}, la estimación es la media de {count} valores:'
mean_weighted: 'Con K = {k}, la estimación es la media ponderada de {count} valores:'
mean_rounded: Los pesos y las sumas se muestran redondeados, pero se opera con todas sus cifras.
mean_every_k: 'El mismo orden sirve para todos los valores de K:'
tie_shift:
  2: La otra elección movería la estimación en {amount}, de {before} a {after}.
  other: Otra elección podría mover la estimación hasta en {amount}, de {before} a {after}.
tie_shift_range: En conjunto, las elecciones posibles dan estimaciones de {lowest} a {highest}.
estimate_one_k: en el punto {point}, la estimación de {target} es **{prediction}** con K = {k}.
estimate_steady: >-
  en el punto {point}, la estimación de {target} es **{prediction}** con todos los valores de K
  probados.
estimate_course: en el punto {point}, la estimación de {target} es {estimates}.
estimate_at_k: '**{prediction}** con K = {k}'
estimate_range: Entre todos los valores de K, va de {lowest} a {highest}.

task_points_regression:
  one: Estima la variable objetivo en el punto {points} con {ks}.
  other: Estima la variable objetivo en los puntos {points} con {ks}.
task_points_file_regression:
  one: Estima la variable objetivo en el punto de `{file}` con {ks}.
  other: Estima la variable objetivo en los {count} puntos de `{file}` con {ks}.
task_points_personal_regression:
  one: Estima la variable objetivo en el punto de tu hoja individual con {ks}.
  other: Estima la variable objetivo en los {count} puntos de tu hoja individual con {ks}.
question_value: La estimación de {target} (al menos {digits} cifras significativas)
deal_points_regression:
  one: Se ha repartido un punto, y su estimación no depende de ningún empate.
  other: Se han repartido {count} puntos distintos, y ninguno depende de un empate.
deal_estimates:
  one: Hay una sola combinación de estimaciones.
  other: Hay {count} combinaciones distintas de estimaciones.
sheet_settings_regression: >-
  Salvo que un ejercicio diga otra cosa, usa {settings}. A igual distancia se conserva el orden de la
  tabla.

compared_one_change_regression: >-
  Al usar {changes}, la estimación en {point} con K = {k} pasa de {before} a {after}.
compared_changes_regression:
  one: Al usar {changes}, cambia {count} de las {total} estimaciones del ejemplo resuelto.
  other: Al usar {changes}, cambian {count} de las {total} estimaciones del ejemplo resuelto.
compared_no_change_regression: Al usar {changes}, no cambia ninguna estimación del ejemplo resuelto para {ks}.
compared_other_neighbours_regression: >-
  Al usar {changes}, no cambia ninguna estimación del ejemplo resuelto para {ks}, aunque se promedian
  otras filas.

regions_opening_regression:
  1: >-
    Al estimar la variable objetivo para cada valor del atributo, el modelo se dibuja como una curva.
    Con pesos iguales es una escalera, con un peldaño allí donde cambian los vecinos. Un K pequeño se
    ciñe a cada fila; un K grande aplana la curva.
  other: >-
    Al estimar la variable objetivo en cada punto del plano y colorearlo según la estimación, se ve
    el modelo en su conjunto. Un K pequeño se ciñe a cada fila; un K grande suaviza el mapa.
regions_alt_regression: La estimación para cada valor de {axes}, con K = {k}
regions_legend_alt_regression: Leyenda de los tonos; cada uno representa un intervalo de la variable objetivo
regions_caption_regression: Las estimaciones para {ks}, usando {settings}.
regions_stars: Cada estrella señala un punto de prueba.
regions_partial_regression: >-
  Son las de un modelo que solo conoce {axes}, así que pueden diferir de las del verdadero, que usa
  los {count} atributos.
regions_drawn_regression: Los gráficos dibujan {count} de las {rows} filas.

observed_shift: La estimación con K = {k} depende de un empate, y otra elección podría moverla en {amount}.
observed_shifts: >-
  Con {count} valores de K, la estimación depende de un empate. Otra elección podría moverla hasta en
  {amount}, con K = {k}.
observed_estimates: con K = {k}, las estimaciones de los {count} puntos van de {lowest} a {highest}.
observed_changing_regression:
  0: Ninguna estimación cambia al aumentar K.
  one: En uno de ellos, la estimación cambia al aumentar K.
  other: En {count} de ellos, la estimación cambia al aumentar K.

insight_k_decides_regression: >-
  **K mueve la estimación.** En {point} es {first_prediction} con K = {first_k}, pero {prediction} con
  K = {k}, así que una estimación dice poco sin su K.
insight_method_decides_regression: >-
  **La configuración mueve la estimación.** Con {changes}, el ejercicio {number} da otra estimación al
  mismo punto con el mismo K, así que un resultado debe indicar su configuración.
insight_baseline_regression: >-
  **Un resultado necesita una referencia.** Aquí {score} es {value}, mientras que prediciendo siempre
  la media de entrenamiento se obtendría {baseline}.
insight_within_range: >-
  **KNN no extrapola.** Una estimación es una media de valores conocidos, así que aquí siempre queda
  entre {low} y {high}, por lejos que apunte la tendencia.
result_opening_regression: La regresión de los K vecinos más cercanos da estas estimaciones.

slip_weights_regression: no ponderar la media
slip_sum: no dividir la suma
slip_divisor: dividir entre K y no entre el peso total
slip_square: usar pesos 1/d en vez de 1/d²
