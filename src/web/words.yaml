# The app's words. French gets its unbreakable spaces when it is loaded.
skip: { en: Skip to the content, fr: Aller au contenu }
nav: { en: Sections, fr: Rubriques }
nav.files: { en: Files, fr: Fichiers }
nav.barometer: { en: Barometer, fr: Baromètre }
nav.comments: { en: Comments, fr: Commentaires }
nav.review: { en: Review, fr: Relecture }
nav.try: { en: Try, fr: Essayer }
nav.alerts: { en: [open alert, open alerts], fr: [alerte ouverte, alertes ouvertes] }
other_language: { en: Français, fr: English }
all: { en: All, fr: Tous }
all_feminine: { en: All, fr: Toutes }
more: { en: Next page, fr: Page suivante }
save: { en: Save, fr: Enregistrer }
pair: { en: "{name}: {value}", fr: "{name} : {value}" }

sign_in: { en: Sign in, fr: Se connecter }
sign_in.provider: { en: Sign in with your hospital account, fr: Se connecter avec le compte de l’établissement }
sign_in.lead:
  en: Open the link that slca printed when it started, or paste its token here.
  fr: Ouvrez le lien affiché par slca à son démarrage, ou collez son jeton ici.
sign_in.token: { en: Access token, fr: Jeton d’accès }
sign_out: { en: Sign out, fr: Déconnexion }

engine.embedded: { en: The embedded engine reads the comments., fr: Le moteur intégré lit les commentaires. }
engine.keywords: { en: A list of keywords labels the comments., fr: Une liste de mots-clés classe les commentaires. }
engine.trained: { en: Your own trained model reads the comments., fr: Votre propre modèle lit les commentaires. }
engine.endpoint: { en: "The comments are read by {models}.", fr: "Les commentaires sont lus par {models}." }
engine.here: { en: Nothing leaves the server., fr: Rien ne quitte le serveur. }
engine.away: { en: They are sent once names are masked., fr: Ils sont envoyés une fois les noms masqués. }
engine.away_unmasked: { en: They are sent as they are., fr: Ils sont envoyés tels quels. }

drop: { en: "Drop an export here, or choose a file", fr: Déposez un export ici ou choisissez un fichier }
drop.formats:
  en: Excel, CSV, OpenDocument or text, as you downloaded it, up to {megabytes} MB
  fr: Excel, CSV, OpenDocument ou texte, tel que téléchargé, jusqu’à {megabytes} Mo
drop.send: { en: Upload, fr: Envoyer }
drop.busy: { en: Reading the file…, fr: Lecture du fichier… }
files.none: { en: No file yet. An administrator adds them., fr: Aucun fichier pour l’instant. Un administrateur les ajoute. }
file: { en: File, fr: Fichier }
file.added: { en: Added, fr: Ajouté le }
file.state: { en: State, fr: État }
rows: { en: Rows, fr: Lignes }
rows.failed: { en: Failed, fr: Échecs }
rows.alerted: { en: Alerts, fr: Alertes }
state.uploaded: { en: To start, fr: À lancer }
state.expired: { en: Expired, fr: Expiré }
state.queued: { en: Waiting, fr: En attente }
state.running: { en: Running, fr: En cours }
state.cancelled: { en: Cancelled, fr: Annulé }
state.failed: { en: Stopped, fr: Arrêté }
state.deleting: { en: Being deleted, fr: Suppression en cours }
state.finished: { en: Finished, fr: Terminé }

preview.lead:
  en: ["{n} row. Check the columns, then start.", "{n} rows. Check the columns, then start."]
  fr: ["{n} ligne. Vérifiez les colonnes, puis lancez l’analyse.", "{n} lignes. Vérifiez les colonnes, puis lancez l’analyse."]
preview.stuck: { en: This file needs your help., fr: Ce fichier demande une précision. }
preview.columns: { en: Columns, fr: Colonnes }
preview.refresh: { en: Update the preview, fr: Actualiser l’aperçu }
preview.left_out: { en: "Not read and not kept: {columns}.", fr: "Ni lues ni conservées : {columns}." }
preview.sample: { en: First rows, fr: Premières lignes }
preview.masked:
  en: As they will be stored, with names and contact details masked.
  fr: Telles qu’elles seront conservées, noms et coordonnées masqués.
preview.cost: { en: Estimated cost, fr: Coût estimé }
preview.deleted: { en: The original file is deleted when you start., fr: Le fichier d’origine est supprimé au lancement. }
start: { en: Start, fr: Lancer l’analyse }
discard: { en: Discard this file, fr: Abandonner ce fichier }
column.sheet: { en: Sheet, fr: Feuille }
column.text: { en: Comment, fr: Commentaire }
column.positive: { en: What went well, fr: Points positifs }
column.negative: { en: What went badly, fr: Points négatifs }
column.id: { en: Id, fr: Identifiant }
column.date: { en: Date, fr: Date }
column.ward: { en: Ward, fr: Service }
column.rating: { en: Rating, fr: Note }
column.opt_out: { en: Patient’s opt-out, fr: Opposition du patient }
column.date_order: { en: Order of dates, fr: Ordre des dates }
column.automatic: { en: Automatic, fr: Automatique }
column.found: { en: "✓ {name}", fr: "✓ {name}" }
column.not_found: { en: None found, fr: Aucune trouvée }
column.none: { en: Use none, fr: N’en utiliser aucune }
order.day-first: { en: Day first, fr: Jour puis mois }
order.month-first: { en: Month first, fr: Mois puis jour }
cost.free:
  en: ["Free: {n} comment to read.", "Free: {n} comments to read."]
  fr: ["Gratuit : {n} commentaire à lire.", "Gratuit : {n} commentaires à lire."]
cost.download: { en: The engine first downloads its encoder., fr: Le moteur télécharge d’abord son encodeur. }
cost.to_ask: { en: [comment to send, comments to send], fr: [commentaire à envoyer, commentaires à envoyer] }
cost.cached: { en: "({n} already answered)", fr: ["({n} déjà traité)", "({n} déjà traités)"] }
cost.tokens: { en: ["tokens, in {n} request", "tokens, in {n} requests"], fr: ["jetons, en {n} requête", "jetons, en {n} requêtes"] }
cost.price: { en: at your provider’s prices, fr: au tarif de votre fournisseur }
cost.high: { en: "(up to {high})", fr: "(jusqu’à {high})" }

notices: { en: Worth a look, fr: À vérifier }
notices.sheet: { en: "Sheet “{sheet}”:", fr: "Feuille « {sheet} » :" }
notices.rows: { en: ["(row {rows})", "({n} rows: {rows})"], fr: ["(ligne {rows})", "({n} lignes : {rows})"] }
notice.sheet_not_read: { en: "Not read, as it is hidden or has no column of comments.", fr: "Non lue, car masquée ou sans colonne de commentaires." }
notice.office_lock: { en: A spreadsheet’s lock file was skipped., fr: Un fichier de verrouillage du tableur a été ignoré. }
notice.no_rows: { en: A header and no rows., fr: Un en-tête sans aucune ligne. }
notice.title_rows: { en: A title above the header is not read., fr: Un titre au-dessus de l’en-tête n’est pas lu. }
notice.short_row:
  en: Fewer cells than the header. Look for a line break in a comment.
  fr: Moins de cellules que l’en-tête. Cherchez un saut de ligne dans un commentaire.
notice.rows_inside_cell:
  en: A cell seems to hold other rows. Look for a stray quotation mark.
  fr: Une cellule semble contenir d’autres lignes. Cherchez un guillemet isolé.
notice.unnamed_column: { en: A column without a name is not read., fr: Une colonne sans nom n’est pas lue. }
notice.comments_left_out: { en: A column that may hold comments is not read., fr: Une colonne qui contient peut-être des commentaires n’est pas lue. }
notice.totals: { en: A row of totals seems to be counted as a comment., fr: Une ligne de totaux semble comptée comme un commentaire. }
notice.damaged_text: { en: Garbled characters. Export the file again., fr: Caractères illisibles. Refaites l’export. }
notice.too_long: { en: "Too long for the engine, and set aside for review.", fr: "Trop long pour le moteur, et mis de côté pour la relecture." }
notice.unreadable_date: { en: "Unreadable date, left blank.", fr: "Date illisible, laissée vide." }
notice.other_date_order:
  en: Day and month the other way round, left blank. Other dates may be misread.
  fr: Jour et mois inversés, date laissée vide. D’autres dates peuvent être mal lues.
notice.unreadable_rating: { en: "Unreadable rating, left blank.", fr: "Note illisible, laissée vide." }
notice.mixed_scales: { en: "Rating on another scale, not converted.", fr: "Note sur une autre échelle, non convertie." }
notice.ward_respelled: { en: A ward spelled in several ways is counted as one., fr: Un service écrit de plusieurs façons est regroupé. }
notice.missing_id: { en: "No id, so one is made.", fr: "Pas d’identifiant : il en est créé un." }
notice.repeated_id: { en: "Repeated id, kept as a separate row.", fr: "Identifiant répété, gardé comme une ligne distincte." }
notice.unclear_opt_out: { en: "Opt-out neither yes nor no, taken as a refusal.", fr: "Opposition ni oui ni non, prise pour un refus." }
notice.opt_out_unchecked: { en: "No id, so not checked against the opt-out list.", fr: "Sans identifiant, donc non comparée à la liste d’opposition." }
notice.opt_out_unmatched: { en: An id in the opt-out list matches no row., fr: Un identifiant de la liste d’opposition ne correspond à aucune ligne. }

phase.queued: { en: Waiting for its turn, fr: En attente de son tour }
phase.downloading: { en: "Downloading the encoder, once", fr: "Téléchargement de l’encodeur, une seule fois" }
phase.labelling: { en: Reading the comments, fr: Lecture des commentaires }
phase.saving: { en: Saving the results, fr: Enregistrement des résultats }
job.added: { en: "Added on {day} by {by}", fr: "Ajouté le {day} par {by}" }
job.adopted: { en: "Found in the server’s folder on {day}", fr: "Trouvé dans le dossier du serveur le {day}" }
job.leave: { en: You can close this page. The job goes on., fr: Vous pouvez fermer cette page. L’analyse continue. }
job.failed: { en: The job stopped. Resume it once the cause is put right., fr: L’analyse s’est arrêtée. Reprenez-la une fois la cause corrigée. }
job.uploaded: { en: An administrator has yet to start it., fr: Un administrateur doit encore lancer l’analyse. }
job.expired:
  en: It was not started within a day, so the file was deleted. Upload it again.
  fr: L’analyse n’a pas été lancée dans les 24 heures, et le fichier a été supprimé. Déposez-le de nouveau.
job.cancelled: { en: The job was cancelled. It can be resumed., fr: L’analyse a été annulée. Elle peut être reprise. }
job.missing: { en: "Its results are being loaded, or are no longer in the server’s folder.", fr: "Ses résultats sont en cours de chargement, ou ne sont plus dans le dossier du serveur." }
job.earlier: { en: Results of the last run, fr: Résultats de la dernière analyse }
job.alerted: { en: [comment with a safety alert, comments with a safety alert], fr: [commentaire avec une alerte, commentaires avec une alerte] }
job.read:
  en: ["comment read, out of {rows}", "comments read, out of {rows}"]
  fr: ["commentaire lu, sur {rows}", "commentaires lus, sur {rows}"]
job.rows_failed: { en: "{n} failed", fr: "{n} en échec" }
job.rows_excluded: { en: "{n} set aside", fr: ["{n} écartée", "{n} écartées"] }
job.rows_empty: { en: "{n} empty", fr: ["{n} vide", "{n} vides"] }
job.labels:
  en: ["label kept, of {claimed} proposed", "labels kept, of {claimed} proposed"]
  fr: ["classement retenu, sur {claimed}", "classements retenus, sur {claimed} proposés"]
job.tokens: { en: "{n} tokens", fr: "{n} jetons" }
job.cost: { en: "cost {cost}", fr: "coût {cost}" }
job.barometer: { en: See the barometer, fr: Voir le baromètre }
job.review: { en: Review, fr: Passer à la relecture }
job.downloads: { en: Downloads, fr: Téléchargements }
job.downloads_lead:
  en: These files hold patients’ words. The results are the engine’s own, before review.
  fr: Ces fichiers contiennent des propos de patients. Les résultats sont ceux du moteur, avant relecture.
gold: { en: Reviewed labels (gold.csv), fr: Classements relus (gold.csv) }
cancel: { en: Cancel, fr: Annuler }
resume: { en: Resume, fr: Reprendre }
rerun: { en: Run again…, fr: Relancer… }
rerun.warning:
  en: The file is labelled again with the server’s present settings, and the new results replace these. Decisions and alerts stay. With another model or prompt, every comment is paid for again.
  fr: Le fichier sera de nouveau classé avec les réglages actuels du serveur, et les nouveaux résultats remplaceront ceux-ci. Décisions et alertes restent. Avec un autre modèle ou d’autres consignes, chaque commentaire est facturé de nouveau.
rerun.confirm: { en: Run again, fr: Relancer }
delete: { en: Delete…, fr: Supprimer… }
delete.warning:
  en: This removes the file’s comments, and the decisions on them, unless another file has them too. It can’t be undone.
  fr: Les commentaires du fichier et les décisions qui s’y rapportent seront supprimés, sauf s’ils figurent dans un autre fichier. C’est définitif.
delete.confirm: { en: Delete for good, fr: Supprimer définitivement }

period: { en: Period, fr: Période }
period.month: { en: Month, fr: Mois }
period.quarter: { en: Quarter, fr: Trimestre }
period.year: { en: Year, fr: Année }
figures.frame: { en: The barometer’s report, fr: Le rapport du baromètre }
figures.none: { en: There are no results yet., fr: Il n’y a pas encore de résultats. }
figures.add: { en: Add a file, fr: Ajouter un fichier }
figures.hospital: { en: Whole hospital, fr: Tout l’établissement }
figures.print: { en: Open to print, fr: Ouvrir pour imprimer }
figures.download: { en: Download, fr: Télécharger }
figures.forward: { en: "Figures only, safe to forward", fr: "Chiffres seuls, diffusables" }
figures.confidential: { en: "Confidential, with patients’ words", fr: "Confidentiel, avec les verbatims" }
figures.editions:
  en: Forward one edition of a period. Two that differ by a few comments can give those comments away.
  fr: Ne diffusez qu’une édition par période. Deux éditions qui diffèrent de quelques commentaires peuvent les révéler.
download.report.html: { en: Report (HTML), fr: Rapport (HTML) }
download.barometer.xlsx: { en: Workbook (Excel), fr: Classeur (Excel) }
download.barometer.csv: { en: Table (CSV), fr: Tableau (CSV) }
download.internal: { en: Internal report (HTML), fr: Rapport interne (HTML) }
download.all: { en: "Everything, with each ward’s page (ZIP)", fr: "Tout, avec la fiche de chaque service (ZIP)" }

search: { en: Search, fr: Rechercher }
search.hint: { en: "Words, or a comment’s id", fr: "Des mots, ou un identifiant" }
filters: { en: Filters, fr: Filtres }
filters.apply: { en: Apply, fr: Appliquer }
filters.clear: { en: Clear, fr: Tout effacer }
filter.category: { en: Category, fr: Catégorie }
filter.tone: { en: Tone, fr: Tonalité }
filter.only: { en: Kind of comment, fr: Type de commentaire }
filter.from: { en: From, fr: Du }
filter.to: { en: To, fr: Au }
only.alerts: { en: With an alert, fr: Avec une alerte }
only.waiting: { en: To review, fr: À relire }
only.reviewed: { en: Reviewed, fr: Relus }
only.failed: { en: Failed, fr: En échec }
only.excluded: { en: Set aside, fr: Écartés }
only.empty: { en: Empty, fr: Vides }
found: { en: ["{n} comment.", "{n} comments, the newest first."], fr: ["{n} commentaire.", "{n} commentaires, du plus récent au plus ancien."] }
found.many: { en: "More than 1,000 comments, the newest first.", fr: "Plus de 1 000 commentaires, du plus récent au plus ancien." }
found.none: { en: No comment matches., fr: Aucun commentaire ne correspond. }
found.legend: { en: The highlighted words support the labels., fr: Les passages surlignés justifient les classements. }
comment: { en: "Comment {id}", fr: "Commentaire {id}" }
rating: { en: "Rating {rating}", fr: "Note {rating}" }
source: { en: "{file}, row {row}", fr: "{file}, ligne {row}" }
urgency: { en: "Dissatisfied: {share} likely", fr: "Insatisfaction probable à {share}" }
cause.empty: { en: Nothing to read., fr: Rien à lire. }
cause.opted_out: { en: The patient opted out., fr: Le patient s’est opposé à l’utilisation de ses données. }
cause.too_long: { en: Too long for the engine. A person must read it., fr: Trop long pour le moteur. Une personne doit le lire. }
cause.erased: { en: Erased., fr: Effacé. }
cause.likely_fake: { en: Set aside as a likely fake., fr: Écarté comme faux avis probable. }
cause.unusable_answer: { en: "Not read: the model gave no usable answer.", fr: "Non lu : le modèle n’a donné aucune réponse exploitable." }
cause.content_filter: { en: "Not read: the provider’s filter blocked it.", fr: "Non lu : le filtre du fournisseur l’a bloqué." }
cause.request_refused: { en: "Not read: the provider refused the request.", fr: "Non lu : le fournisseur a refusé la requête." }
cause.endpoint_error: { en: "Not read: the provider kept failing.", fr: "Non lu : le fournisseur est resté en erreur." }
cause.prompt_cut_short: { en: "Not read: the model could take only part of it.", fr: "Non lu : le modèle n’a pu en prendre qu’une partie." }
cause.no_answer: { en: "Not read: no answer came.", fr: "Non lu : aucune réponse n’est arrivée." }
cause.unknown_language: { en: "Not read: the engine does not know its language.", fr: "Non lu : le moteur ne connaît pas cette langue." }
dropped.unknown_label: { en: "dropped: not in the taxonomy", fr: "écarté : hors de la taxonomie" }
dropped.runs_disagree: { en: "dropped: the runs disagree", fr: "écarté : les lectures divergent" }
dropped.no_chain: { en: "dropped: no quote was given", fr: "écarté : aucune citation fournie" }
dropped.no_implication: { en: "dropped: no implication fits", fr: "écarté : aucune implication ne convient" }
dropped.implication_not_approved: { en: "dropped: unapproved implication", fr: "écarté : implication non approuvée" }
dropped.implication_of_other_category: { en: "dropped: another category’s implication", fr: "écarté : implication d’une autre catégorie" }
dropped.premise_not_in_text: { en: "dropped: the quote is not in the comment", fr: "écarté : citation introuvable" }

review.lead:
  en: Alerts come first, then what the engine was unsure of or could not read. The barometer follows your decisions.
  fr: Les alertes d’abord, puis ce dont le moteur doute ou qu’il n’a pas pu lire. Le baromètre suit vos décisions.
review.start: { en: Start reviewing, fr: Commencer la relecture }
review.name: { en: Sign decisions as, fr: Signer mes décisions }
review.none: { en: Nothing waits for review., fr: Il n’y a rien à relire. }
need.all: { en: All, fr: Tout }
need.alert: { en: Alerts, fr: Alertes }
need.disagreement: { en: Runs disagree, fr: Lectures divergentes }
need.marked: { en: Marked implications, fr: Implications à vérifier }
need.unread: { en: Not read, fr: Non lus }
labels: { en: Labels, fr: Classements }
labels.none: { en: No label applies., fr: Aucun classement ne s’applique. }
labels.unknown: { en: "Add the labels that apply, then confirm.", fr: "Ajoutez les classements qui s’appliquent, puis validez." }
label.kept: { en: given by the engine, fr: donné par le moteur }
label.added: { en: added in review, fr: ajouté en relecture }
label.accepted: { en: ✓ accepted, fr: ✓ accepté }
label.rejected: { en: rejected in review, fr: rejeté en relecture }
label.to_check: { en: to check, fr: à vérifier }
accept: { en: Accept, fr: Accepter }
reject: { en: Reject, fr: Rejeter }
add: { en: Add, fr: Ajouter }
add.label: { en: Add a label…, fr: Ajouter un classement… }
add.unclear:
  en: Those words fit no label, or several. Choose one in the list, or add its tone.
  fr: Ces mots ne désignent aucun classement, ou en désignent plusieurs. Choisissez dans la liste, ou précisez la tonalité.
confirm: { en: Confirm these labels, fr: Valider ces classements }
confirmed: { en: Confirmed, fr: Validé }
next: { en: Next, fr: Suivant }
reset: { en: Go back to the engine’s labels, fr: Revenir aux classements du moteur }
keys.move: { en: move, fr: se déplacer }
keys.accept: { en: accept, fr: accepter }
keys.reject: { en: reject, fr: rejeter }
keys.add: { en: "add: type “meal comp”, then Enter", fr: "ajouter : tapez « repas déf », puis Entrée" }
stale.by:
  en: "Not saved: this comment changed while you read it. The last decision is {by}’s. Look at it as it is now, then decide again."
  fr: "Non enregistré : ce commentaire a changé pendant votre lecture. La dernière décision est de {by}. Relisez-le, puis décidez de nouveau."
alert: { en: Alert, fr: Alerte }
alert.status: { en: Status, fr: Statut }
alert.owner: { en: Owner, fr: Responsable }
alert.note: { en: Note, fr: Note de suivi }
alert.open: { en: Open, fr: À traiter }
alert.in_progress: { en: In progress, fr: En cours }
alert.closed: { en: Closed, fr: Traitée }
alert.false_alarm: { en: False alarm, fr: Fausse alerte }
alert.unfound: { en: "The engine’s words, not found in the comment:", fr: "Propos du moteur, introuvables dans le commentaire :" }
history: { en: History, fr: Historique }
history.accept: { en: "Accepted: {label}", fr: "Accepté : {label}" }
history.reject: { en: "Rejected: {label}", fr: "Rejeté : {label}" }
history.confirm: { en: Labels confirmed, fr: Classements validés }
history.reset: { en: Back to the engine’s labels, fr: Retour aux classements du moteur }
erase: { en: Erase at the patient’s request…, fr: Effacer à la demande du patient… }
erase.warning:
  en: The comment and its history are removed from everything on this server, and left out of later files. It can’t be undone.
  fr: Le commentaire et son historique seront retirés de tout ce serveur, et écartés des prochains fichiers. C’est définitif.
erase.confirm: { en: Erase for good, fr: Effacer définitivement }
erased: { en: Comment erased, fr: Commentaire effacé }
erased.lead:
  en: Comment {id} is gone from the results, the cache and the database. Only its id and row number remain.
  fr: Le commentaire {id} a disparu des résultats, du cache et de la base. Seuls restent son identifiant et son numéro de ligne.
erased.elsewhere: { en: It may still be in, fr: Il peut encore figurer dans }
erased.export: { en: "your own copy of {file}, row {row}", fr: "votre propre copie de {file}, ligne {row}" }
erased.copies:
  en: files that were downloaded, backups, and whatever a model’s provider keeps
  fr: les fichiers téléchargés, les sauvegardes et ce que conserve le fournisseur d’un modèle

try: { en: Try a comment, fr: Essayer un commentaire }
try.lead: { en: Nothing that you type here is stored., fr: Rien de ce que vous saisissez ici n’est conservé. }
try.example: { en: "The nurses were kind, but the meals were cold.", fr: "Infirmières très gentilles, mais les repas étaient froids." }
try.with: { en: Read with, fr: Lire avec }
try.engine: { en: The server’s engine, fr: Le moteur du serveur }
try.run: { en: Label it, fr: Classer }
try.result: { en: Result, fr: Résultat }
try.words: { en: "Weighed most: {words}", fr: "Mots décisifs : {words}" }

fault: { en: That did not work, fr: Cela n’a pas abouti }
fault.home: { en: Back to the start, fr: Retour à l’accueil }
fault.unauthorised: { en: "Sign in, or send the token as a bearer token.", fr: Connectez-vous. }
fault.wrong_token: { en: That is not this server’s token., fr: Ce jeton n’est pas celui de ce serveur. }
fault.provider:
  en: The sign-in did not go through. Try again; if it keeps failing, the server’s log says why.
  fr: La connexion n’a pas abouti. Réessayez ; si l’échec persiste, le journal du serveur en donne la cause.
fault.no_role:
  en: Your account has no access here. Ask an administrator to add it to the team, as it is written below.
  fr: Votre compte n’a pas accès à ce serveur. Demandez à un administrateur de l’ajouter à l’équipe, tel qu’il est écrit ci-dessous.
fault.forbidden: { en: Your role does not allow this., fr: Votre rôle ne le permet pas. }
fault.foreign_host:
  en: This server does not answer to that name. Behind a proxy, start it with --public-url.
  fr: Ce serveur ne répond pas sous ce nom. Derrière un proxy, lancez-le avec --public-url.
fault.other_site: { en: The request did not come from one of this server’s pages., fr: La demande ne vient pas d’une page de ce serveur. }
fault.not_found: { en: "There is no such page, file or comment.", fr: "Cette page, ce fichier ou ce commentaire n’existe pas." }
fault.bad_request: { en: The request is not one that this server understands., fr: Le serveur ne comprend pas cette demande. }
fault.too_large:
  en: Too large. A file can have up to {megabytes} MB, and any other request 1 MB.
  fr: Trop volumineux. Un fichier peut peser jusqu’à {megabytes} Mo, et toute autre demande 1 Mo.
fault.too_fast: { en: "More than {rate} requests a second. Wait a moment.", fr: "Plus de {rate} requêtes par seconde. Patientez un instant." }
fault.internal: { en: The server could not do this. Its log says why., fr: Le serveur n’a pas pu le faire. Son journal en donne la cause. }
fault.wrong_state: { en: The job is not in a state that allows this., fr: L’état de l’analyse ne le permet pas. }
fault.stale:
  en: "Not saved: the comment changed after you read it. Read it again, then decide."
  fr: "Non enregistré : le commentaire a changé depuis votre lecture. Relisez-le, puis décidez."
fault.unfit: { en: That decision does not fit this comment., fr: Cette décision ne s’applique pas à ce commentaire. }
fault.several_comments: { en: "That id matches different comments, so nothing was erased.", fr: "Cet identifiant désigne plusieurs commentaires ; rien n’a été effacé." }
fault.mixed_taxonomies:
  en: These files were labelled with different categories. Choose one file, or run the older ones again.
  fr: Ces fichiers ont été classés avec des catégories différentes. Choisissez un fichier, ou relancez les plus anciens.
fault.engine: { en: The engine could not be used., fr: Le moteur n’a pas pu être utilisé. }
fault.unmaskable:
  en: Names can be masked only in French and English, so nothing was sent.
  fr: Les noms ne peuvent être masqués qu’en français et en anglais ; rien n’a donc été envoyé.
fault.no_file: { en: Choose a file to upload., fr: Choisissez un fichier à envoyer. }
fault.empty_file: { en: The file is empty. Check the export., fr: Le fichier est vide. Vérifiez l’export. }
fault.not_a_table: { en: This file is not a table. Save it as Excel or CSV., fr: Ce fichier n’est pas un tableau. Enregistrez-le au format Excel ou CSV. }
fault.password: { en: The workbook has a password. Save a copy without one., fr: Le classeur est protégé par un mot de passe. Enregistrez-en une copie non protégée. }
fault.unreadable: { en: The file can’t be read as it is., fr: Le fichier ne peut pas être lu en l’état. }
fault.no_comments: { en: Choose the column that holds the comments., fr: Choisissez la colonne qui contient les commentaires. }
fault.no_column: { en: The file lacks a column or a sheet that was asked for. Choose another., fr: Il manque au fichier une colonne ou une feuille demandée. Choisissez-en une autre. }
fault.ambiguous_column: { en: Several columns could be meant. Choose one., fr: Plusieurs colonnes peuvent convenir. Choisissez-en une. }
fault.ambiguous_dates: { en: Say whether the dates start with the day or the month., fr: Précisez si les dates commencent par le jour ou par le mois. }
fault.one_box:
  en: Only one of the two boxes, positive and negative, was recognised. Choose the other.
  fr: Une seule des deux zones, positive et négative, a été reconnue. Choisissez l’autre.
fault.broken_row:
  en: A line break has cut a comment in two. Join the two lines, or export the file as .xlsx.
  fr: Un saut de ligne a coupé un commentaire en deux. Réunissez les deux lignes, ou exportez le fichier en .xlsx.
fault.comments_exposed:
  en: The column of comments can’t have a second role, since it would then be stored unmasked.
  fr: "La colonne des commentaires ne peut pas avoir un second rôle : elle serait conservée sans masquage."
