"""The words that decide whether a full stop ends a sentence."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These lead into the next word, so they end no sentence. Case counts: "Ms." is a title, "ms." a unit.
LEADING = word_set("""
    Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Profs Rev Revd Hon Pres Gov Sen Sens Rep Reps Amb Atty Supt
    Gen Lt Col Maj Capt Sgt Cpl Pvt Pfc Spc Adm Cmdr Cdr Brig Det Insp Msgr Fr Mt Ft Ste Sra Srta Dra Dott
    Hr Hrn Dhr Mevr Ing Dipl MR MRS DR PROF Wm Geo Chas Thos
    e.g E.g eg i.e I.e ie cf Cf viz vs Vs v w.r.t a.k.a approx Approx incl excl esp cv cvs subsp ssp subsect
    bzw ca Ca vgl Vgl ggf evtl inkl sog z.B d.h u.a bspw zzgl bijv o.a d.w.z p.ej p.ex ул им проф डॉ प्रो
""")

# These lead into a number or a label, but many are also words or units that can end a sentence.
NUMBERING = word_set("""
    fig figs figure eq eqs eqn eqns equ tab tabs tbl sec secs sect ch chap app appx suppl supp ref refs no nos
    nr num vol vols p pp para art pt op ver ex exp expt thm lem prop def cor alg algo cat lot acc est ext tel
    max min avg c jan feb mar apr jun jul aug sep sept oct nov dec rs abb abs kap bd blz pag pág рис стр
""")

# These end a sentence only if a word follows that is not a name.
AMBIGUOUS = word_set("""
    al inc ltd co corp bros jr sr st ave blvd rd dept univ inst assoc assn natl intl govt ed eds trans repr
    ph.d m.sc b.sc d.phil sp spp var pv bv cv resp ibid viz wt mol biol chem phys sci med proc soc acad res
    jan feb aug sept oct nov dec calif fla ala ariz colo conn mich minn tenn okla pty mfg esq mio mrd str
""")

# These are abbreviations, but a capital after one nearly always opens a sentence.
TRAILING = word_set("etc usw enz lb lbs oz ft sq yr yrs hr hrs mins mo temp conc diam misc anon vit")

# A single capital after one of these is a label, not an initial.
LABELS = word_set("""
    vitamin vitamins group groups arm type class grade stage phase protein factor hepatitis influenza appendix
    annex figure fig. table section part plan model war panel option category series level site cohort
    cytochrome kinase cyclin complex total soil matrix set size length ° degrees
""")

# Words that open sentences and are seldom names.
OPENERS = word_set("""
    A About According Accordingly Additionally After Again All Also Although Among An And Another Any Are As
    At Based Because Before Besides Between Both Briefly But By Can Compared Consequently Conversely Currently
    Data Despite Did Does Due During Each Earlier Even Every Few Figure Finally First Following For Four From
    Further Furthermore Given Had Has Have He Hence Her Here His How However I If Importantly In Indeed
    Instead Interestingly Is It Its Just Last Later Let Like Likewise Many Meanwhile More Moreover Most Much
    My Neither Nevertheless Next No None Nonetheless Not Notably Note Now Of Officials On Once One Only Or
    Other Others Otherwise Our Over Overall Participants Patients People Please Previous Recent Recently
    Results Second See Several She Similar Similarly Since So Some Specifically Still Subsequently Such Table
    That The Their Then There Therefore These They Third This Those Though Three Through Thus To Today
    Together Two Under Unfortunately Unless Unlike Until Upon Using Was We Were What When Where Whereas
    Whether Which While Who Why With Within Without Yes Yet You Your
    Aber Danach Dann Das Der Die Diese Doch Ein Eine Er Es Ich Sie Wir Het Een Hij Elle Il Les Nous
""")

# German writes an ordinal as a number with a full stop: "am 3. Mai", "im 19. Jahrhundert".
BEFORE_ORDINAL = word_set("am im vom zum zur beim ins der die das dem den des seinem seinen ihrem ihren")
AFTER_ORDINAL = word_set("""
    Januar Februar März Mai Juni Juli Oktober Dezember Jahrhundert Jahrhunderts Auflage Platz Geburtstag
""")

SPEECH_VERBS = word_set("""
    said says asked asks replied cried shouted exclaimed added wrote told answered whispered yelled tweeted
""")

# What stands before and after the dot in a dotted name of code, such as "typing.Optional".
MODULES = word_set("""
    abc argparse ast asyncio builtins collections contextlib ctypes datetime decimal enum fmt functools http
    importlib inspect io java json logging nn np numpy os pandas pathlib pd re self socket sqlite ssl std
    subprocess sys tf threading torch types typing unittest
""")
CLASSES = word_set("""
    Array Buffer Builder Client Command Component Config Connection Context Error Event Exception File Handler
    List Lock Map Model Module Node Object Path Queue Reader Request Response Session String Task Type Writer
""")
