# The barometer's words. French gets its unbreakable spaces when it is loaded.
title: { en: Patient feedback barometer, fr: Baromètre de la parole des patients }
title.ward: { en: "{ward}: patient feedback", fr: "{ward} : la parole des patients" }
span: { en: "{first} to {last}", fr: "{first} à {last}" }
comments: { en: ["{n} comment", "{n} comments"], fr: ["{n} commentaire", "{n} commentaires"] }
forwardable:
  en: This page holds figures only, and no patient’s words. It can be forwarded.
  fr: Cette page ne contient que des chiffres, sans aucun propos de patient. Elle peut être diffusée.
hospital: { en: Whole hospital, fr: Tout l’établissement }
no_ward: { en: No ward given, fr: Service non renseigné }
quarter: { en: "Q{n}", fr: "T{n}" }
months:
  en: Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
  fr: janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.
incomplete: { en: "{period} (incomplete)", fr: "{period} (incomplet)" }
suppressed: { en: not shown, fr: masqué }
share: { en: Share of comments, fr: Part des commentaires }
rest: { en: rest, fr: ailleurs }
rest.legend: { en: "Rest of the hospital:", fr: "Reste de l’établissement :" }
details: { en: Details, fr: Détail }
more: { en: Show more, fr: Afficher la suite }
others: { en: ["And one more:", "And {n} more:"], fr: ["Et un autre :", "Et {n} autres :"] }
tone.positive: { en: Praise, fr: Éloges }
tone.negative: { en: Complaints, fr: Critiques }

nav.summary: { en: At a glance, fr: L’essentiel }
nav.priorities: { en: Priorities, fr: Priorités }
nav.categories: { en: Categories, fr: Catégories }
nav.words: { en: Patients’ words, fr: Verbatims }
nav.heat: { en: Map of wards, fr: Carte des services }
nav.trends: { en: Trends, fr: Évolution }
nav.pairs: { en: Linked subjects, fr: Sujets liés }
nav.wards: { en: Ward by ward, fr: Fiches par service }
nav.alerts: { en: Alerts, fr: Alertes }
nav.about: { en: Method, fr: Méthode }

summary: { en: At a glance, fr: L’essentiel }
notice.mixed:
  en: These comments were not all labelled in the same way. Periods labelled differently are not compared, and the totals mix them.
  fr: Ces commentaires n’ont pas tous été classés de la même façon. Les périodes classées différemment ne sont pas comparées, et les totaux les mélangent.
notice.incomplete:
  en: "{period} is incomplete: the comments cover only part of it, so its figures may change."
  fr: "La période {period} est incomplète : les commentaires n’en couvrent qu’une partie, et ses chiffres peuvent encore bouger."
notice.failed:
  en: ["One comment could not be labelled, and is in no figure.", "{n} comments could not be labelled, and are in no figure."]
  fr: ["Un commentaire n’a pas pu être classé et n’entre dans aucun chiffre.", "{n} commentaires n’ont pas pu être classés et n’entrent dans aucun chiffre."]
notice.partial:
  en: "These figures cover {periods} only. The other comments are left out to protect a small group of patients."
  fr: "Ces chiffres ne portent que sur {periods}. Les autres commentaires sont masqués pour protéger un petit groupe de patients."
notice.too_few:
  en: "There are fewer than {n} comments, so no figure or quote is shown: patients could be recognised."
  fr: "Il y a moins de {n} commentaires. Aucun chiffre ni verbatim n’est affiché, car des patients pourraient être reconnus."
notice.ward_suppressed:
  en: "This ward’s figures and quotes are not shown. It has fewer than {n} comments, or its figures would give away those of a group that small."
  fr: "Les chiffres et les verbatims de ce service sont masqués : il compte moins de {n} commentaires, ou ses chiffres révéleraient ceux d’un groupe aussi petit."

top.positive: { en: Most praised, fr: Points forts }
top.negative: { en: Most complained about, fr: Points à améliorer }
top.any: { en: Most mentioned, fr: Sujets les plus cités }
top.other: { en: "Most mentioned: {tone}", fr: "Sujets les plus cités : {tone}" }
top.mostly: { en: "Main subject: “{implication}”", fr: "Sujet principal : « {implication} »" }
top.figures: { en: "{count} comments · likely range {interval}", fr: "{count} commentaires · fourchette {interval}" }
top.none: { en: No comment of this kind., fr: Aucun commentaire de ce type. }

changes: { en: What changed, fr: Ce qui a changé }
changes.between: { en: "From {first} to {second}:", fr: "Entre {first} et {second} :" }
changes.none:
  en: no clear change. The differences are small enough to be chance.
  fr: aucun changement net. Les écarts peuvent tenir au hasard.
changes.suppressed:
  en: no comparison, because one of these periods has no figure that can be shown.
  fr: pas de comparaison, faute de chiffres affichables pour l’une de ces périodes.
changes.incomparable:
  en: no comparison, because their comments were not labelled in the same way.
  fr: pas de comparaison, car les commentaires n’ont pas été classés de la même façon.
changes.too_early:
  en: Changes will show once two periods have enough comments.
  fr: Les changements apparaîtront dès que deux périodes compteront assez de commentaires.
change.higher: { en: "Up from {other} to {share} of comments.", fr: "En hausse, de {other} à {share} des commentaires." }
change.lower: { en: "Down from {other} to {share} of comments.", fr: "En baisse, de {other} à {share} des commentaires." }
change.figures: { en: "{other}, then {share}", fr: "{other}, puis {share}" }
standouts: { en: Against the rest of the hospital, fr: Par rapport au reste de l’établissement }
standouts.none:
  en: No clear difference. The gaps are small enough to be chance.
  fr: Aucune différence nette. Les écarts peuvent tenir au hasard.
standouts.alone: { en: There are no other comments to compare with., fr: Il n’y a pas d’autres commentaires auxquels se comparer. }
standout.higher: { en: "More often: {share}, against {other} elsewhere.", fr: "Plus souvent : {share}, contre {other} ailleurs." }
standout.lower: { en: "Less often: {share}, against {other} elsewhere.", fr: "Moins souvent : {share}, contre {other} ailleurs." }
standout.figures: { en: "{share}, against {other}", fr: "{share}, contre {other}" }

alerts: { en: Safety alerts, fr: Alertes de sécurité }
alerts.count:
  en: ["One comment raises a safety alert", "{n} comments raise a safety alert"]
  fr: ["Un commentaire déclenche une alerte de sécurité", "{n} commentaires déclenchent une alerte de sécurité"]
alerts.none: { en: No safety alert, fr: Aucune alerte de sécurité }
alerts.caveat:
  en: Detection is automatic, and can miss one. It does not replace incident reporting.
  fr: La détection est automatique et peut en manquer. Elle ne remplace pas le signalement des événements indésirables.
alerts.elsewhere:
  en: These are automatic flags, not confirmed incidents. The comments are in the internal report.
  fr: Ce sont des signaux automatiques, pas des incidents confirmés. Les commentaires figurent dans le rapport interne.
alerts.read: { en: ["Read it in full", "Read all {n} in full"], fr: ["Lire le commentaire en entier", "Lire les {n} commentaires en entier"] }
alerts.lead:
  en: Every comment that may report harm, newest first, however small its ward. These are automatic flags, for a person to read and follow up.
  fr: Tous les commentaires qui évoquent un possible dommage, du plus récent au plus ancien, même dans les petits services. Ce sont des signaux automatiques, à lire et à instruire.
alerts.source: { en: "Id {id} · {file}, row {row}", fr: "Identifiant {id} · {file}, ligne {row}" }
alerts.not_found: { en: "The engine’s wording: “{quote}”", fr: "Formulation du moteur : « {quote} »" }

filters: { en: Filters, fr: Filtres }
ward: { en: Ward, fr: Service }
period: { en: Period, fr: Période }
category: { en: Category, fr: Catégorie }
tone: { en: Tone, fr: Tonalité }
search: { en: Search the quotes, fr: Chercher un mot }
reset: { en: Clear filters, fr: Tout afficher }
all_periods: { en: All periods, fr: Toutes périodes }
all_categories: { en: All, fr: Toutes }
all_tones: { en: All, fr: Toutes }
all_values: { en: All, fr: Tout }
note.suppressed:
  en: "These figures are not shown. The group has fewer than {n} comments, or would give away one that has."
  fr: "Ces chiffres sont masqués : le groupe compte moins de {n} commentaires, ou permettrait de retrouver un groupe aussi petit."
note.empty: { en: There is no figure for this selection., fr: Aucun chiffre pour cette sélection. }
note.partial:
  en: These figures leave out the periods that are hidden to protect a small group.
  fr: Ces chiffres ne comptent pas les périodes masquées pour protéger un petit groupe.
note.kept:
  en: With this filter, the comments of any ward that is hidden for a period are not counted.
  fr: Avec ce filtre, les commentaires d’un service masqué sur une période ne sont pas comptés.
note.combined:
  en: There are no figures for these filters together, as the groups would be too small. They still apply to the quotes.
  fr: Pas de chiffres pour ces filtres combinés, car les groupes seraient trop petits. Ils s’appliquent tout de même aux verbatims.
note.standouts:
  en: ▲ and ▼ mark a share that is clearly above or below the rest of the hospital.
  fr: ▲ et ▼ signalent une part nettement plus haute ou plus basse que dans le reste de l’établissement.

categories: { en: What patients talk about, fr: Ce dont parlent les patients }
categories.ward: { en: "What patients talk about, here and elsewhere", fr: "Ce dont parlent les patients, ici et ailleurs" }
categories.lead:
  en: Each bar is the share of comments that raise a subject. Under it are the count and the likely range, which the thin line also shows.
  fr: Chaque barre donne la part des commentaires qui abordent un sujet. Dessous figurent l’effectif et la fourchette probable, que montre aussi le trait fin.
categories.rest:
  en: The grey bar is the rest of the hospital; ▲ and ▼ mark a clear difference.
  fr: La barre grise représente le reste de l’établissement ; ▲ et ▼ signalent une différence nette.
categories.choose: { en: Choose a figure to see what it is made of., fr: Choisissez un chiffre pour en voir le détail. }
categories.choose_words:
  en: Choose a figure to see what it is made of, and what patients wrote.
  fr: Choisissez un chiffre pour en voir le détail et lire les patients.
detail.implications: { en: "What it is about, in comments", fr: "De quoi il s’agit, en nombre de commentaires" }
detail.all_periods: { en: (all periods), fr: (toutes périodes) }
detail.periods: { en: By period, fr: Par période }

words: { en: In patients’ words, fr: Les mots des patients }
words.sample:
  en: "This is a sample of {n} of the {all} comments, spread over wards, periods and categories. The figures count them all."
  fr: "Voici un échantillon de {n} commentaires sur {all}, répartis entre services, périodes et catégories. Les chiffres les comptent tous."
words.lead:
  en: A quote from a small group is shown without its ward or period, and those filters then leave it out.
  fr: Un verbatim issu d’un petit groupe est affiché sans son service ou sa période ; ces filtres l’écartent alors.
words.highlight: { en: The words behind a label are highlighted., fr: Les mots qui justifient le classement sont surlignés. }
words.matches: { en: "Quotes in this selection: {n}", fr: "Verbatims dans cette sélection : {n}" }

heat: { en: Wards side by side, fr: Les services côte à côte }
heat.lead:
  en: The darker a cell, the more often that ward’s patients raise the subject. A frame marks a clear difference from the rest of the hospital, over all periods. The number of comments is in brackets.
  fr: Plus une case est foncée, plus les patients du service abordent le sujet. Un cadre signale une différence nette avec le reste de l’établissement, toutes périodes confondues. Le nombre de commentaires est entre parenthèses.
heat.partial: { en: "* Some periods are left out to protect a small group.", fr: "* Hors périodes masquées pour protéger un petit groupe." }
heat.title: { en: "{tone}, in % of each ward’s comments", fr: "{tone}, en % des commentaires du service" }
heat.title_any: { en: "In % of each ward’s comments", fr: "En % des commentaires du service" }

trends: { en: Over time, fr: Au fil du temps }
trends.lead:
  en: "{place}: the share of comments in each period, with its likely range shaded. Each chart has its own scale."
  fr: "{place} : part des commentaires à chaque période, avec sa fourchette probable en clair. Chaque graphique a sa propre échelle."
trends.hollow: { en: A hollow point is an incomplete period., fr: Un point creux marque une période incomplète. }
trends.broken:
  en: Lines break where the way of labelling changed.
  fr: Les courbes s’interrompent là où la façon de classer a changé.

pairs: { en: Subjects that come together, fr: Les sujets qui vont ensemble }
pairs.lead:
  en: Subjects that patients raise in the same comment. A clear link is a lead to look into, not proof that one causes the other.
  fr: Des sujets que les patients abordent dans un même commentaire. Un lien net est une piste à explorer, pas la preuve que l’un cause l’autre.
pairs.times: { en: "{times} times as often", fr: "{times} fois plus souvent" }
pairs.unclear: { en: no clear link, fr: pas de lien net }
pairs.first: { en: Subject, fr: Sujet }
pairs.second: { en: Comes with, fr: Cité avec }
pairs.both: { en: Comments with both, fr: Commentaires citant les deux }
pairs.chance: { en: Compared with chance, fr: Comparé au hasard }

wards: { en: Ward by ward, fr: Service par service }
wards.lead:
  en: Each ward has a page that sets it against the rest of the hospital. Wards treat different patients, so a difference is a question to ask, not a ranking.
  fr: Chaque service a sa fiche, qui le situe par rapport au reste de l’établissement. Les services n’accueillent pas les mêmes patients ; une différence est une question à se poser, pas un classement.
wards.hidden:
  en: "Not shown, to protect small groups: {wards}."
  fr: "Masqués pour protéger les petits groupes : {wards}."
wards.standouts: { en: ["one clear difference", "{n} clear differences"], fr: ["une différence nette", "{n} différences nettes"] }
wards.file:
  en: "Open the file for {ward}, with its own quotes and alerts"
  fr: "Ouvrir le fichier du service {ward}, avec ses seuls verbatims et alertes"

about: { en: How to read these figures, fr: Comment lire ces chiffres }
about.share_title: { en: Shares., fr: Les parts. }
about.share:
  en: A share is the number of comments that raise a subject, out of all the comments read. It is not a satisfaction rate, since patients who write nothing are not counted.
  fr: Une part est le nombre de commentaires qui abordent un sujet, rapporté à tous les commentaires lus. Ce n’est pas un taux de satisfaction, car les patients qui n’écrivent rien ne sont pas comptés.
about.interval_title: { en: Likely ranges., fr: Les fourchettes. }
about.interval:
  en: Other patients would have given a slightly different share. The likely range says by how much (95% Wilson interval). The fewer the comments, the wider it is.
  fr: D’autres patients auraient donné une part un peu différente. La fourchette dit de combien (intervalle de Wilson à 95 %). Moins il y a de commentaires, plus elle est large.
about.flags_title: { en: Clear differences., fr: Les différences nettes. }
about.flags:
  en: Among so many figures, some move by chance. A change or a ward is flagged only if chance is a very unlikely explanation (Fisher’s exact test, Holm’s correction). When nothing really differs, fewer than one report in twenty flags one.
  fr: Parmi tant de chiffres, certains bougent par hasard. Un changement ou un service n’est signalé que si le hasard est une explication très improbable (test exact de Fisher, correction de Holm). Quand rien ne diffère vraiment, moins d’un rapport sur vingt en signale un.
about.small_title: { en: Small groups., fr: Les petits groupes. }
about.small:
  en: ["No group is hidden, however small.", "So that nobody can be recognised, no figure is shown for fewer than {n} comments. A larger group is hidden too if subtracting it from a total would give a small one away."]
  fr: ["Aucun groupe n’est masqué, si petit soit-il.", "Pour que personne ne soit reconnu, aucun chiffre n’est affiché en dessous de {n} commentaires. Un groupe plus grand est masqué lui aussi si une soustraction permettait d’en retrouver un petit."]
about.labels_title: { en: Labelling., fr: Le classement. }
about.labels:
  en: Software sorted the comments. It misses some subjects and mistakes others, and the likely ranges do not allow for that.
  fr: Les commentaires ont été classés par un logiciel. Il manque certains sujets et se trompe sur d’autres, ce que les fourchettes ne prennent pas en compte.
about.corrected:
  en: Reviewers have corrected some labels, and the figures include their decisions.
  fr: Des relecteurs ont corrigé certains classements, et les chiffres tiennent compte de leurs décisions.
about.checks:
  en: "Of the {claimed} labels that it proposed for the whole hospital, {n} passed its checks and are counted."
  fr: "Sur {claimed} classements proposés pour tout l’établissement, {n} ont passé les contrôles et sont comptés."
about.periods: { en: Comments by period, fr: Commentaires par période }
origin.endpoint:
  en:
    - "Language model {models}, method {method} ({votes} of {runs} readings), temperature {temperature}, prompts {prompts}."
    - "Language models {models}, method {method} ({votes} of {runs} readings), temperature {temperature}, prompts {prompts}."
  fr:
    - "Modèle de langage {models}, méthode {method} (accord de {votes} sur {runs}), température {temperature}, consignes {prompts}."
    - "Modèles de langage {models}, méthode {method} (accord de {votes} sur {runs}), température {temperature}, consignes {prompts}."
origin.trained:
  en: "A classifier trained on the hospital’s own labels, version {model}. It gives no quotes, and its alerts come from a word list, which misses about four in ten."
  fr: "Un classifieur entraîné sur les étiquettes de l’établissement, version {model}. Il ne donne pas de citation, et ses alertes viennent d’une liste de mots, qui en manque environ quatre sur dix."
origin.embedded:
  en: "Embedded engine, version {heads}: small classifiers on the computer itself ({votes} of {runs} agreeing, with a quote)."
  fr: "Moteur embarqué, version {heads} : de petits classifieurs sur l’ordinateur même (accord de {votes} sur {runs}, avec citation)."
origin.embedded_unchecked:
  en: "Embedded engine, version {heads}: small classifiers on the computer itself ({votes} of {runs} agreeing, with no quote)."
  fr: "Moteur embarqué, version {heads} : de petits classifieurs sur l’ordinateur même (accord de {votes} sur {runs}, sans citation)."
origin.keywords:
  en: "A search for keywords, lists {lists}."
  fr: "Recherche de mots-clés, listes {lists}."
origin.taxonomy: { en: " Taxonomy {hash}.", fr: " Référentiel {hash}." }
origin.periods: { en: "{periods}: {origin}", fr: "{periods} : {origin}" }
rows: { en: What became of the rows, fr: Ce que sont devenues les lignes }
rows.counted: { en: Comments in the figures, fr: Commentaires comptés }
rows.undated: { en: With no date, fr: Sans date }
rows.no_ward: { en: With no ward, fr: Sans service }
rows.left_out: { en: "In no figure: a period too small", fr: "Hors chiffres : période trop petite" }
rows.empty: { en: "Empty, or nothing to report", fr: "Vides ou « RAS »" }
rows.excluded: { en: "Excluded: opted out, erased or too long", fr: "Exclues : opposition, effacement ou longueur" }
rows.failed: { en: Could not be labelled, fr: Classement impossible }
rows.repeated: { en: "Duplicates, counted once", fr: "Doublons, comptés une fois" }

book.overview: { en: Overview, fr: Synthèse }
book.trends: { en: Trends, fr: Évolution }
book.figures: { en: Figures, fr: Chiffres }
book.implications: { en: Implications, fr: Implications }
book.about: { en: About, fr: Méthode }
book.overview_chart: { en: "Share of comments, all periods", fr: "Part des commentaires, toutes périodes" }
book.trends_chart: { en: The most mentioned categories, fr: Les catégories les plus citées }
book.mixed_chart:
  en: "Caution: periods were labelled in different ways"
  fr: "Attention : périodes classées de façons différentes"
book.period: { en: Period, fr: Période }
book.first_day: { en: First day, fr: Premier jour }
book.origin: { en: Labelled by, fr: Classement }
book.level: { en: Level, fr: Niveau }
book.place: { en: Name, fr: Nom }
book.hospital: { en: Hospital, fr: Établissement }
book.division: { en: Division, fr: Pôle }
book.ward: { en: Ward, fr: Service }
book.category: { en: Category, fr: Catégorie }
book.tone: { en: Tone, fr: Tonalité }
book.implication: { en: Implication, fr: Implication }
book.count: { en: Count, fr: Effectif }
book.comments: { en: Comments, fr: Commentaires }
book.share: { en: Share, fr: Part }
book.low: { en: Low, fr: Borne basse }
book.high: { en: High, fr: Borne haute }
book.note: { en: Note, fr: Remarque }
book.value: { en: Rows, fr: Lignes }
book.suppressed: { en: Hidden to protect a small group, fr: Masqué pour protéger un petit groupe }
book.partial: { en: Without the hidden periods, fr: Hors périodes masquées }
book.incomplete: { en: Incomplete period, fr: Période incomplète }
