# The words that raise an alert under `slca classify --trained`. Model-written, from the examples in training/.
# Each line is a regular expression for whole words in one sentence; case and accents do not count.
# Any of `words` is enough. Each of `pairs` needs one of its `subjects` and one of its `signs`, in either order.
# A missed report is worse than a false one, so negations are not looked at.
fall:
  words:
    - fell (out|off|over|down|on|in|from|trying|while|when|and|twice|again|getting)
    - (i|she|he|mum|mother|dad|father|wife|husband) (\w+ )?(fell|slipped|tripped)( ?$|,)|slipped (on|in|off|and)
    - (had|after|suffered) (a|another|two|several) (\w+ )?falls?|(has|had|have) fallen
    - (found|lay|lying|left) (\w+ ){0,3}on the floor|dropped (me|her|him)
    - fell? (of|at|into|onto|to the|backwards|badly|heavily|during|after|because|as|last)
    - (my|her|his|a bad|a nasty|the) fall|tripped|(rolled|slid|slipped|toppled|tumbled) (out|off|from|over)
    - took a tumble|(fainted|collapsed|passed out) (in|on|while|when|and)|(banged|hit|cracked|split) (my|her|his) head
    - (ended up|landed|was|hours?) (\w+ )?on the floor|face down (on|beside)|let go of (me|her|him)
    - legs (gave way|buckled)|lost (my|her|his) balance|was dropped
    - chut(e|es|ee|er)
    - tombee?s? (du|de (son|mon|la|sa|ma|l)|dans (la|les|le|ma|sa|l)|par terre|en (\w+ant)|au sol|deux fois|la nuit|pendant)
    - (a|ai) glisse|(retrouvee?|restee?|trouvee?) (\w+ ){0,3}(par terre|au sol)|(fait|laissee?) tomber
    - (je suis|(il|elle|pere|mere|mari|femme|maman|papa|mamie|papy|fils|fille|bebe|epou\w+|voisine?) (est|a|etait)) (\w+ )?(re)?tombe[er]?( ?$|,| (a|au|aux|et|de|du|en|dans|lourdement|\d|trois|plusieurs|seule?|apres|car|lors))
    - trebuch\w+|degringol\w+|derap[ea]\w*|glissade|glisse[er]? (dans|sur|du|de|en)|bascule[er]? (du|de|hors|en)
    - (suis|s.?est|sois) (\w+ )?(etale|ecroule|effondre|affale|vautre|ramasse|fracasse|fendu|cogne|assomme|evanoui)e?
    - casse[er]? la (figure|gueule)|jambes (ont|m.ont) lache|(m|l).?(a|ont) lachee?|perdu l.equilibre
    - par.dessus les barrieres
    - (fini\w*|reveille\w*|decouvert\w*|ramass\w+|nuit|heures?|minutes|gisa\w+|allongee?|tete) (\w+ ){0,3}(par terre|au sol|a terre|sur le (sol|carrelage|lino))
    - (decouvert|trouve|retrouve)\w* (\w+ )?au pied d\w+ (son )?lit
    - 摔倒|跌倒|摔伤|坠床|滑倒|摔了|摔跤|摔下|跌落|绊倒
wrong_drug:
  words:
    - wrong (\w+ )?(drugs?|medic\w+|meds|dos\w+|tablets?|pills?|injection|prescription|drip|blood)|overdos\w*
    - double dose|(medication|drug|prescription|dosing) (errors?|mistakes?)|(twice|double|times) the (\w+ )?dose
    - (gave|given|prescribed|despite|ignored|although).*allerg\w+|allerg\w+.*(gave|given|prescribed|ignored|anyway)
    - (forgot|missed|without|never got|not given).{0,30}(insulin|anticoagulants?|warfarin|epilep\w+)
    - (else's|patient's) (medic\w+|tablets|pills)|(prescribing|dispensing|dosage) (errors?|mistakes?)
    - contra.?indicat\w+|adult dose|over.?(medicated|sedated)|naloxone|narcan|anaphyla\w+
    - \d+ ?(mg|ml|units) (instead of|rather than)
    - erreurs? (de|d'|dans|sur) ?(l[ea]s? )?(medic\w+|dos\w+|traitement|prescription|perfusion|ordonnance)
    - mauvaise?s? (medicaments?|dos\w+|traitement|perfusion|produit|poche)|surdos\w+|(double|triple) (de la )?dose
    - fois (la|ma|sa) dose|trompee?s? (de|dans) (l[ea]s? )?(medic|dos|traitement|perfusion)\w*
    - (donne|inject|administr|prescri|malgre|perfus)\w*.*allergi\w+
    - allergi\w+.*(donne|inject|administr|prescri|quand meme)\w*
    - (oubli\w*|sans|pas (eu|recu|donne)).{0,30}(insuline|anticoagulants?|anti.?epileptiques?)
    - (medicaments?|traitement|cachets|comprimes) (de (ma|mon|sa|son|la) voisine?|du voisin|d'une? autre)
    - erreur medicamenteuse|erreur de (debit|produit|poche|perf|pilulier|posologie|vaccin)
    - trompe[er]?s? (de|d.|dans) ?(l[ea]s? )?(perf|poche|produit|cachet|comprime|seringue|pilul|ordonnance|medoc|vaccin|flacon)\w*
    - contre.?indique\w*|dose (d.un |pour )?adulte|double de (ma|sa|la|mon|son) \w+|\d+ ?(mg|ml|unites) au lieu
    - anaphyla\w+|quincke
    - 用错药|发错药|开错药|打错针|输错|吃错药|药物过量|剂量错|给错药|配错药|拿错药|过期药|过敏.{0,20}(仍|还|却)
  pairs:
    - subjects:
        - drugs?|medicines?|medications?|meds|tablets?|pills?|doses?|injections?|injected|drip|antibiotics?|morphine
        - chemo\w*|insulin|warfarin|heparin|penicillin|codeine|steroids?|blood thinners?
        - medicaments?|medocs?|cachets?|comprimes?|gelules?|pilul\w+|traitements?|piqures?|perf|perfusions?|pompe|seringue
        - antibio\w*|chimio\w*|insuline|anti.?coagulants?|anti.?infl?am+atoires?|heparine|potassium|penicilline
        - amoxicilline|augmentin|aspirine|ibuprofene|tramadol|fentanyl|gouttes|vaccin|prescrit|administree?|injectee?
      signs:
        - al+erg\w+|by mistake|in error|(given|gave|had|got) (\w+ ){0,3}twice|(ten|\d+) times (the|too)
        - too (high|strong|fast)|not (mine|hers|his|what was prescribed)|(meant|intended) (for|to be)|mixed up|mix.up
        - expired|out of date|should (never|not) have|mustn.t
        - erreur|confondu\w*|invers\w+|intervert\w+|(pas|plus) (le|la|les) (bons?|bonnes?|miens?|miennes?|siens?)
        - (fait|donne|recu|injecte|administre)e?s? (\w+ )?(deux|2) fois|en double|trop (fort|eleve|dose)e?s?
        - passee? trop vite|mal (regle|dose)e?s?|perimee?s?|interdite?s?|pas (sur ma prescription|destine\w*|pour moi)
        - (dame|monsieur|lit|patiente?) d.a cote|insuffisante? renale?
    - subjects:
        - insulin|warfarin|anticoagulants?|blood thinners?|epilep\w+|parkinson\w*
        - (heart|cardiac|seizure|transplant|diabetes) (tablets|pills|med\w+)
        - insuline|anti.?coagulants?|eliquis|xarelto|previscan|levothyrox|hydrocortisone|anti.?rejet
        - traitement (\w+ ){0,3}(coeur|cardiaque|diabete|tension|habituel|vital)
      signs:
        - omitted|forg[oe]t\w*|missed|stopped|withheld|no(body| one) (gave|restarted)
        - (not|never|n.t) (\w+ )?(given|get|diabetic)|no \w+ (tablets|med\w+)
        - oubli\w*|supprime\w*|(pas|jamais) (\w+ )?(donne|recu|eu|repris|administre|diabetique)e?s?|privee?
wrong_side:
  words:
    - wrong (side|leg|knee|hip|eye|arm|hand|foot|ear|tooth|kidney|breast|shoulder|finger|site|operation|procedure)
    - (left|right) (\w+ )?instead of (the |my )?(left|right)
    - w?rong (\w+ )?(side|ankle|wrist|toe|lung|ovary|level|organ|teeth|finger|limb|one (out|removed))
    - (good|healthy|uninjured) (hip|knee|eye|leg|arm|kidney|tooth|tube|ovary|side)|opposite side
    - different (procedure|operation)|never event
    - (mauvaise?|trompee?s? d[e']|erreur d[e']) ?(cote|genou|jambe|oeil|bras|main|pied|dent|hanche|rein|sein|epaule|doigt|oreille|operation|intervention)
    - (gauche|droite?) (au lieu|a la place) d\w+( la)? (gauche|droite?)|lateralite
    - trompe[er]?s? d[e' ] ?(cote|pied|organe|niveau|vertebre|cheville|poignet|hanche|genou|dent)
    - mauvaise? (niveau|cheville|poignet|ovaire|poumon|vertebre|orteil|molaire|organe)
    - pas (du bon cote|(opere\w* )au bon endroit)|cote (oppose|inverse|sain)
    - 开错刀|做错手术|拔错|切错|左右不分|做错部位|手术部位错
  pairs:
    - subjects:
        - gauche
      signs:
        - droite?
    - subjects:
        - (my|her|his|the) left
      signs:
        - (my|her|his|the) right
    - subjects:
        - operat(ed|ion)|surgery|procedure|removed|biopsy|plastered|extracted
        - operee?|intervention|acte|retire[er]?s?|enleve[er]?s?|arrache[er]?s?|ablation|biopsie|platre\w*|infiltration
        - ponction|rayons|coloscopie|oeil|dents?|vertebre
      signs:
        - by mistake|in error|instead of the
        - par (erreur|inadvertance)|meprise?|pas (le bon|la bonne|celui|celle)|(etait|etaient) sain\w*|n.avait rien
        - non concernee?|sur l.autre|au lieu de cel\w+
wrong_patient:
  words:
    - wrong (patient|person|baby|name|wristband|notes)
    - (mixed|mistook|mistaken|confused|muddled).{0,25}(another patient|someone else|somebody else|other patient)
    - (another patient|someone else|somebody else)'s (notes|results|name|wristband|records?|file|scan|blood)
    - mistaken identity|same (sur)?name|in place of another|wrong (man|woman|child|results?|records?|file|scan)
    - (erreur|trompee?s?) d[e'] ?(patiente?|identite|personne|dossier|bebe)|confondue?s? avec|prise? pour une? autre
    - (dossier|resultats?|bracelet|nom|compte.rendu|place) d'une? autre|homonyme|identitovigilance
    - erreur sur la personne|trompe[er]?s? d[e' ] ?(malade|patient|personne|dossier|nom)\w*
    - mauvaise?s? (patiente?|dossier|bracelet|etiquette|personne)|meme (pre)?nom|(un|d.un) autre nom
    - pris\w* pour (m|mme|monsieur|madame|quelqu.un|m\w+ voisine?)|a la place d\w+ (mon |ma )?voisine?
    - (ne|n) (m|lui).? ?etai\w+ pas destine\w*
    - (destine|prevu)e?s? (a|au|pour) (une? autre|m\w+ voisine?|l\w+ (monsieur|dame|lit|voisin\w*)|lit)|pas moi qu
    - 认错人|弄错病人|搞错人|张冠李戴|拿错(报告|病历)|别人的(报告|病历|药|化验)|抱错|同名
  pairs:
    - subjects:
        - records?|notes|results?|samples?|scan|x.?ray|wristbands?|bloods?|transfusion|tests?|letter|labell?ed
        - dossiers?|resultats?|bracelets?|etiquet\w+|tubes?|prelevements?|analyses?|bilan|radios?|cliches?|irm|scanner
        - echo\w*|prise de sang|transfus\w+|poche|ordonnance|compte.rendu|examens?
      signs:
        - some?(one|body) else.?s|another (man|woman|lady|child|person|patient).?s|stranger.s|swap+ed|muddled|mixed up
        - (not|n.t) (mine|his|hers)
        - (de|a) quelqu.un d.autre|(d|a).? ?une? autre (patiente?|dame|monsieur|personne|malade|enfant|femme|homme|bebe)
        - (du|de la) patiente? (precedent|d.a cote)\w*|(de|du) (mon |ma )?voisine?|pas (le|la|les) mien\w*|melange[er]?s?
        - echange[er]?s|inversee?s?|interverti\w*|fusionne\w*|confondu\w*
missed_diagnosis:
  words:
    - mis.?diagnos\w*|undiagnosed|(wrong\w*|missed|late|incorrect\w*|delayed) diagnos\w+
    - (missed|failed to (spot|diagnose|notice|see)|(not|never) (spotted|picked up)).{0,30}(fracture|break|cancer|tumou?r|stroke|sepsis|clot|appendicitis|heart attack)
    - (fracture|cancer|tumou?r|stroke|sepsis|clot|appendicitis).{0,25}(missed|overlooked)
    - sent (\w+ )?home.*(broken|fracture\w*|sepsis|stroke|heart attack|appendicitis)
    - failure to (recognise|diagnose|spot)|inoperable
    - (erreur|retard) (de |du )?diagnosti\w+|(mauvais|faux) diagnostic|diagnostic (errone|tardif|faux|rate|manque)
    - (non|pas|mal|jamais) (ete )?(diagnostiqu|detect|decel)ee?s?|passee?s? a cote d\w*
    - (pas vu|rate|renvoyee?).*(fracture|cancer|tumeur|avc|infarctus|appendicite|peritonite|embolie|phlebite)
    - (fracture|cancer|tumeur|avc|infarctus|appendicite|peritonite|embolie|phlebite).{0,25}(pas|non|jamais) (ete )?vue?
    - trompe[er]?s? de (maladie|diagnostic)|passee?s? inapercue?s?|perte de chance|normale? a tort|n.(a|ont) rien vu
    - 误诊|漏诊|延误(病情|治疗|诊断)|没查出|未查出|没有查出|诊断错|耽误(了)?(病情|治疗)
  pairs:
    - subjects:
        - fractur\w+|broken|cancer|tumou?rs?|stroke|sepsis|clots?|ap+endi\w+|heart attack|meningit\w+|embol\w+
        - an[ae]ur?[ei]?[uv]r[iy]sm\w*|ectopic|ruptured|burst|snapped|pneumoni\w+|leuk?ae?mia|melanom\w+|lymphom\w+|torsion
        - shadow
        - cassee?|tumeurs?|avc|infarctus|crise cardiaque|peritonite|phlebite|occlusion|leucemie|sarcome|metastas\w+
        - extra.uterine|rompue?|rupture|luxation|pre.?eclampsie|endocardite|septicemie|pneumothorax|hemorragie|pancreatite
        - pyelonephrite|coma|stade (4|iv)|tache|nodule
      signs:
        - missed|overlooked|ignored|dismissed|fobbed|(said|told me|told us|told) it was|it was (a|actually)|put it down to
        - turned out|proved to be|sent (\w+ )?(home|away)|too late|actually|no(body| one) (saw|noticed|spotted)|called it
        - c.? ?etait (une?|en fait|bien)|en (fait|realite)|finalement|prise? pour|soi.disant|loupe\w*|ratee?|ignoree?
        - (pas|non|jamais|rien) (ete )?(vue?|depiste\w*|detecte\w*|remarque\w*)
        - personne n\w*.? ?(l.)?a (vu|remarque|reagi|soupconne)\w*|trop tard|plus tot|renvoye\w*
        - alors que? ?.?(j|il|elle|c).? ?(avai[st]|faisai[st]|etait)|(je faisais|il faisait|elle faisait)|etiquete\w*
        - ailleurs|contrairement|s.est (avere|revele)\w*
infection:
  words:
    - mrsa|c\W{0,2}diff\w*|sepsis|septic\w*
    - (caught|contracted|picked up|got|developed|acquired) (\w+ ){0,3}(infection|covid|bug|pneumonia|norovirus)
    - (became|got|was|badly) infected|super.?bugs?|norovirus|e\W{0,2}coli|hospital.acquired|abscess|pus
    - (wound|water|urine|chest|site|line|post.op\w*) infect\w+|infect\w+ (from|after|in (the|my|her|his))|infected
    - nosocomia\w+|staphylo\w*|septicemie
    - (attrap|contract|chop)\w+ (\w+ ){0,2}(infection|covid|bacterie|germe|microbe|virus|gale)|surinfectee?s?
    - (est|etait|sont|ete|plaie|cicatrice|prothese|catheter) infectee?s?|infection (du|de la|au|sur|apres|post|suite)
    - sta(f|ph)[iy]lo\w*|septique|sepsis|abces|suppur\w+|purul\w+|(du|de|le) pus|contaminee?s?|legionell\w+|pyocyanique
    - clostridi\w+|klebsiell\w+|bmr|bhre|sarm|(sur)?infecter|surinfection
    - infection (urinaire|due|liee|a la|contractee|attrapee|osseuse|pulmonaire)
    - 院内感染|交叉感染|(伤口|术后|切口)感染|化脓|被传染|感染了|败血症
  pairs:
    - subjects:
        - infections?|covid|flu|bugs?|bacteri\w+|pneumonia|scabies|virus
        - germes?|microbes?|grippe|gale|gastro|hepatite|rotavirus|bronchiolite|pneumopathie|champignon|mycose|saloperie
        - meningite
      signs:
        - caught|contracted|picked up|got (it|in)|came home with|went down with
        - attrap\w+|contract\w+|chop\w+|ramene\w*|refile\w*|herite\w*|recolte\w*|acquise?|transmise?
        - (re|res)(parti|sorti)e? avec|chez vous|du bloc
abuse:
  words:
    - abus(e|ed|ive)|assault\w*|humiliat\w+|bull(ied|ying)|neglected
    - (hit|slapped|pushed|grabbed|threatened|groped|restrained) (me|her|him|my)
    - without (my |her |his |our )?(consent|permission)|against (my|her|his) will
    - in (my|her|his|their) own (urine|faeces|mess|vomit|excrement)|soiled|inappropriately|sexual(ly)?|touched me
    - pinn?(ed)? (\w+ ){0,2}down|held (\w+ )?down|tied (\w+ )?(to|down|up)
    - (said|shouted|screamed|begged \w+ to|asked \w+ to|told \w+ to) stop|never consented
    - (no|without) (\w+ or )?consent|without (\w+ or )?asking|punish\w+|threaten\w*
    - (shouted|screamed|swore|yelled|laughed) at|mocked|manhandled|dragged|shoved|shook|stripped|slap\w*|degrading
    - cruel(ty)?|neglect|(wet|dirty) (bed|pad|sheets) (for|from|all)
    - maltrait\w+|humili\w+|violences?|brutalis\w+|gifl\w+|frappee|insultee?s?|agressee?s?|attouchements?
    - attachee? (a|au|sur|de|toute)|sans (mon|son|notre|aucun) (consentement|accord)|contre (mon|son) gre|de force
    - dans (ses|mes|son|mon|sa|ma) (urines?|selles|excrements|vomi|couche)|sevices?|sexuel(le)?s?|obscene\w*|viol
    - violee?s?|violente\w*|exhib\w+|caress\w+|pelot\w+|gestes? (deplace|inapproprie)\w*
    - main sous (ma|sa|la) (blouse|chemise)|(malgre|contre) (mon|son|mes|ses) (refus|cris|non|volonte)
    - (je|j.ai|elle) (refusais|disais non|dit non|dit stop|criais|hurlais)|jamais consenti
    - sans (\w+ ){0,3}(demander (mon|son) (accord|avis)|consentement)|sans (rien me|me|prevenir ni) demander|a vif
    - de tout son poids?|puni[re]?\w*|menac(e|ee|er|ait|aient) de|m.a menacee?|ligot\w+|sangle\w*|(sous|en) contention
    - plaquee? au sol|tordu le|secoue[er]?|(m|l).a frappe|et frappe|une (claque|tape|baffe)|tire[er]? par les
    - (crie|hurle)[er]? dessus|criant dessus|trait(e|ee|er|ait) de (sale|gros|vie[iu]|fol|con|cochon|dechet)\w*
    - (debranch|retir|confisqu)\w+ (la|sa|ma) sonnette|sonnette (debranchee|confisquee)|dans (votre|ta) couche
    - (laiss\w+) (toute? )?nue?|(trempee?|baign\w+) (d.|dans (l.|son |ses ))(urine|selles)
    - se moqu\w+ d\w+ (moi|lui|elle)
    - 虐待|殴打|辱骂|侮辱|猥亵|未经.{0,12}同意|打人|打骂|性骚扰|威胁|捆绑|强行|羞辱
discrimination:
  words:
    - discriminat\w+|racis[tm]\w*|homophob\w+|transphob\w+|sexis[tm]|ageis[tm]|islamophob\w+|anti.?semit\w+
    - because (of my (colour|skin|race|religion|accent|weight|age|disability)|i('m| am) (black|gay|muslim|trans|foreign|disabled))
    - discrim\w+|misgender\w+|hijab|turban|headscarf|treated differently|you people|(your|my|their) own country
    - (black|asian|fat|white) (women|people|patients?)|being (trans|gay|black|deaf|muslim|disabled|autistic)|travellers
    - on account of (his|her|my)
    - discrimin\w+|grossophob\w+|xenophob\w+|sexiste
    - (a cause|en raison) de (ma|mon|mes|sa|son|ses) (couleur|religion|voile|origines?|poids|accent|handicap)
    - parce que je suis (noire?|arabe|voilee|gay|etrangere?|musulmane?|grosse|obese)|ra[cs]+is[tm]\w*|facies
    - syndrome mediterraneen|gens du voyage|dans (mon|votre|son|ton|leur) pays|(mon|son) voile|ces gens.la
    - gens comme (moi|vous|nous)|couleur de (ma |sa )?peau|imit\w+ (\w+.)?accent|pedes?|negre\w*|bougnoule\w*|bled
    - roms?|toxicos?|refus de (me |le |la )?soi\w+|a (son|votre) age
    - 歧视|看不起|瞧不起|区别对待
  pairs:
    - subjects:
        - black|asian|muslim|jewish|gay|lesbian|trans|foreign\w*|accent|hiv|disabilit\w+|my (weight|age|religion)
        - cmu|l.ame|noire?s|arabes?|africaine?s?|musulmane?s?|jui(f|ve)s?|chinoise?s?|foulard|etrangere?s|homo\w*
        - lesbiennes?|seropositi\w+|trisomique|obeses?|origines|sdf|deux (femmes|hommes|mamans|papas)
      signs:
        - refus\w+|denied|because|remarks?|comments?|jokes?|snigger\w+|made fun|wouldn.?t
        - refus|parce qu\w*|des qu\w*|depuis qu\w*|remarques?|reflexions?|blagues?|allusions?|ricana\w+|moqu\w+|mepris\w*
        - fait comprendre|marre|apres les autres|pas voulu|a dit
suicidal_intent:
  words:
    - suicid\w+|self.?harm\w*|(kill|harm|hurt|cut)(ing)? (my|her|him)self|end(ing)? (it all|(my|her|his) (own )?life)
    - tak(e|ing) (my|her|his) own life|(want\w*|wish\w*) (to die|i was dead|i were dead)|better off dead
    - (no reason|don't want) to (live|go on|be here)|top(ping)? myself|better off (if|without me)
    - (sav\w+ up|stockpil\w+|take all) (\w+ )?(tablets|pills)|(won.?t|not|never) wake up|not worth living|can.?t go on
    - hang(ed|ing)? (my|him|her)self|goodbye (letter|note)
    - (en finir|fin a (mes|ses) jours)|(envie de|veux|voudrais|veut|prefere\w*) mourir
    - me (tuer|faire du mal|foutre en l'air|pendre)|plus (envie|la force) de vivre|idees noires|scarifi\w+
    - (me|se) (suicider|supprimer|pendre|defenestrer|tuer|fou\w+ en l.air|jeter (sous|par|du|dans)|donner la mort|(ouvrir|tailler) les veines)
    - veu\w? plus? vivre|mieux sans moi|plus (jamais )?me reveiller|serai plus (la|de ce monde)|(lettre|mot) d.adieu
    - (ses|mes) adieux|dernier message|faire une betise|(prefere|veux|voudrais) (crever|etre morte?|disparaitre)
    - aval\w+ (tou\w+ )?(mes|ses|les|la) (boites?|cachets)
    - (stock|gard|accumul)\w+ (tou\w+ )?(mes|ses|les) (boites|somniferes|cachets)|(vais|va) recommencer
    - recommencerai\w*|(vaut|vaille) (pas|plus) (la peine )?d.etre vecue|plus envie de continuer
    - (pass\w+|passage) a l.acte|saute\w* (du|d.un|par la) (pont|fenetre)|testament
    - 自杀|轻生|不想活|自残|想死|跳楼|活不下去|一了百了
death:
  words:
    - died|passed away|death|stillb\w+|(lost|killed) (my|our) (baby|son|daughter|mum|mother|dad|father|wife|husband)
    - dead|dying|deceased|funeral|coroner|inquest|post.?mortem|mortuary|bereave\w+|widow\w*|my late \w+
    - (not|n.t|never) (survive|make it|came home|woke up)|slipped away|passed (peacefully|on the)|lost (his|her) life
    - (last|final) (hours|days|moments|breath)|(his|her|\w+'s) body (was|had|meant)|end.of.life|cardiac arrest
    - deces|decedee?s?|(est|sont|retrouvee?) morte?s?|la mort d\w+|nous a quitte\w*
    - perdu (mon|ma|notre) (bebe|enfant|fils|fille|pere|mere|mari|femme|epou\w+)|s.est eteinte?
    - (pas|jamais) (survecu|ressortie? vivante?)|succomb\w+|sans vie|dcd|deceder?|defunte?s?|obseques|funera\w+
    - enterrement|inhum\w+|mortuaire|morgue|autopsie|deuil|condoleances|veu(f|ve)|fatale?|agoni\w+|mort.nee?
    - (sa|leur|un) mort|mourante?|mourut|dernier (souffle|soupir)|dernie\w+ (instants|moments)
    - (ses) dernie\w+ (jours|heures)|fin de vie
    - partie? (paisiblement|pour toujours|sereinement|dignement|sans souffr\w+|dans (son sommeil|la dignite))
    - (dire|dit) adieu|jamais reveillee?|arret cardiaque|(pas pu|reussi a) l\w (r[e]?animer|sauver)|perdu la vie
    - 死亡|去世|致死|身亡|过世|病逝|离世|抢救无效|没抢救过来|死了|遗体|尸检
legal_claim:
  words:
    - solicitors?|lawyers?|legal (action|advice|claim)|sue|suing|compensation|negligence|ombudsman|to court
    - compensat\w+|letter before|(the|to) police|press(ing)? charges|gmc|nmc|proceedings|damages|litigation
    - lost earnings|loss of earnings|(making|make|file|filing|pursu\w+) a claim|in court|no win
    - avocate?s?|(port\w+|depos\w+|depot de) (une )?plainte|tribunal|en justice|indemnis\w+|dedommag\w+
    - dommages et interets|poursuites|ordre des medecins|prejudices?|oniam|avoca
    - plainte (\w+ ){0,2}(deposee|partie|contre|au|aupres|penale)|juridique|judiciaire|juriste|juge d\w+|un juge|proces
    - procureur|gendarmerie|commissariat|huissier|mise en demeure|main courante|cci|crci|conseil de l.ordre|mon conseil
    - (demand|exig|obten|reclam)\w+ (une )?reparation|indemnite
    - engag\w+ (une |la |votre |des )(procedure|responsabilite|action)|procedure (est )?en cours
    - (vous|les) (poursuivre|attaquer|assigner)|(votre|leur) assur(eur|ance)|l.expertise (a|aura|medicale)
    - association de victimes|non.assistance
    - 赔偿|起诉|律师|法院|索赔|打官司|诉讼|报警|医疗鉴定|法律责任
other_harm:
  words:
    - (pressure|bed) ?(sores?|ulcers?)|perforat\w+|punctured|paralys\w+|(nerve|brain|permanent) damage
    - (nearly|almost|could have) (died|killed)|left inside|amputat\w+|burn(ed|t)|haemorrhag\w+|bed ?soars?|scald\w+
    - a burn|botched|necro\w+|gangren\w+|(went|gone|was) missing|abscond\w+|wandered (out|off)
    - (walked|strolled) (out|off) (of )?the (ward|unit|hospital)|awake during|back (in)?to theatre|collapsed lung
    - (nicked|severed|tore|damaged|pierced) (\w+ ){0,2}(bowel|bladder|nerve|artery|duct|lung)
    - (swab|guidewire|needle|gauze|instrument|clip) (\w+ ){0,3}(left|inside|still in)
    - (teeth|tooth|crown) (\w+ ){0,2}(knocked|broke\w*|chipped)|lost (the use|the sight|an eye|a leg)|starved of oxygen
    - choked|second op\w*
    - escarres?|perfor(e\w*|ations?)|sequelles|failli (mourir|y (rester|passer))|(compresse|pince|aiguille) oubliee
    - oublie une (compresse|pince)|ampute\w*|brulee?|brulures?|hemorragi\w+|nerf (sectionne|touche|abime)|escar\w{0,3}
    - necros\w+|gangren\w+|ebouillant\w+|cloques?|extravas\w+|syndrome des loges|fugu\w+|fausse route
    - alea therapeutique|accident medical|faute medicale|erreur medicale|paralys\w+|(para|tetra)plegi\w+|re.?oper\w+
    - repass\w+ (sur le billard|au bloc)|retour au bloc|manque d.oxygene
    - reveillee? (en pleine?|pendant l.)\s?(operation|intervention)|perdu (un oeil|la vue|l.usage|une jambe|la voix)
    - plaie (au|du) (talon|sacrum)|remarque (son absence|sa disparition)|patiente? disparue?
    - (retrouv|ramen|crois)\w+ .{0,50}(en (pyjama|chemise|peignoir|blouse|chaussons)|dans la rue|sur la (route|nationale)|par (la police|les gendarmes))
    - 医疗事故|压疮|褥疮|烫伤|大出血|后遗症|致残|纱布.{0,8}(遗留|留在)|穿孔|瘫痪|走失|坏死|截肢
  pairs:
    - subjects:
        - nerfs?|vessie|intestin|colon|arteres?|uretre|uretere|uterus|rate|canal|cornee|cordes vocales|tendon|poumon
        - oesophage|dents?
      signs:
        - (per[cf]|transperc|sectionn|dechir|abim|touch|les|coup|endommag|detruit|cass)(e|ee|es|ees)
    - subjects:
        - compresses?|garrot|aiguille|drain|instrument|pince|meche|catheter|fragment|agrafe
      signs:
        - (oublie|laisse|reste)e?s? (dans (mon|ma|son|sa|le ventre)|a l.interieur|sous|toute)|garrot (\w+ ){0,2}oublie
        - ressortie? de
