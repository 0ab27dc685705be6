# The NoGOA paper's study. These values are also the defaults of every other study, of the commands and of the
# library. Change one with --config KEY=VALUE, or several with --configfile FILE. See docs/config.md.

# The release sheet. A path that you give is relative to where you run the command.
releases: releases.tsv

# Any subset runs, and runs only what it needs. SR and NoGOA need the solver, which is the slow step.
# Learned is not in the paper, and needs no solver (docs/learned.md).
methods: [Random, LF, NtN, NoisyGOA, SR, EC, NtN+EC, NoisyGOA+EC, NoGOA, Learned]

# Biological process, cellular component, molecular function.
branches: [BP, CC, MF]

# Rows with these evidence codes are dropped. ND says only that nothing is known; [] keeps every row.
exclude_evidence: [ND]

# A folder of GO's taxon constraints, retracted papers and term pairs, as `nogoa knowledge` fills it (docs/checks.md).
knowledge: null

# For the Random method and all resampling.
seed: 0

# NoGOA = alpha * votes + (1 - alpha) * evidence weight. The paper advises 0.1 to 0.3.
alpha: 0.2
# The weight of an evidence code whose noise ratio reaches tau. Other codes weigh 1.
theta: 0.5
# A ratio from 0 to 1, or "mean" for the mean over the codes.
tau: mean

# The penalty of the sparse representation. The paper finds little change from 0.1 to 1.
lambda: 0.5
# The solver stops when its objective changes by no more than this. Stopping early is part of the
# method: a much smaller value is slower and less accurate (docs/solver.md).
tolerance: 0.001

# The rank of NtN's decomposition. It is cut to half the smaller side of the matrix.
ntn_rank: 500
# How many nearest genes vote in NoisyGOA.
noisygoa_neighbours: 5

# The bootstrap: how many draws, and the share of the genes in each.
bootstrap_draws: 500
bootstrap_share: 0.85

# The settings at which NoGOA is also evaluated. The first three reuse the stored votes.
sweeps:
  alpha: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
  theta: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
  tau: [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1]
  # Each value solves every period again. The paper tried 0.1 to 1.
  lambda: []

# Symbols or ids for the worked examples. A species with none of them shows its first four genes with removals.
example_genes: []

# Before function prediction, annotations that NoGOA scores below this are removed. 0.45 suits alpha 0.2 and
# theta 0.5: it takes those with only unstable evidence and votes under 0.25.
cleaning_threshold: 0.45

# A code, group, with/from database or reference is named as a mass removal when it had at least this many
# annotations, and lost at least this share of them in one release.
mass_removal:
  min_annotations: 20
  min_share: 0.8

# The target `audit` (docs/audit.md).
audit:
  # A table of the annotations that you have checked, with the columns gene and term. This one need not exist.
  dismissed: dismissed.tsv
  # The files of decisions that you saved from the review page. With none listed, every decisions*.tsv is read.
  decisions: []
  # An NCBI taxon number, to audit one species of a file that holds several.
  taxon: null
  # The column that names the gene, for a table in which it is not clear.
  gene_column: null
  # Pass over the lines that cannot be read, and list them, where they would otherwise stop the run.
  skip_broken: false
  # An error ranker that `nogoa train` wrote, in place of the shipped one.
  model: null
  # Fill the column nogoa with the paper's score. This needs the solver, which is the slow step.
  nogoa: false
  # This share of the annotations, from the worst down, is marked suspect beside the definite errors.
  suspect_share: 0.02
  # No score removes an annotation from the cleaned file unless you set one of these two cuts.
  # With both, it is removed only when both would remove it. The paper cuts NoGOA at 0.45.
  remove_below_nogoa: null
  remove_above_probability: null
  # Let a definite error or a cut remove experimental rows too.
  remove_experimental: false
  # A gene list for each species, as in {mouse: my_genes.txt}, to see which enriched terms depend on suspects.
  gene_lists: {}
  # The genes that each list was drawn from, in the same form. Without one, all annotated genes serve.
  background: {}

# The target `missing` (docs/missing.md).
missing:
  # The paper's variants are each method with each weighting. Ours and the frequency baseline always run.
  methods: [tSVD, SIM, pLSAnorm]
  weightings: [none, NTN, NTM, ATN]
  # Terms with fewer genes than this are pruned.
  min_genes: 3
  # k of tSVD and SIM, or "best" for the candidate that does best on held-out cells. Like the topics, it is
  # cut to half the smaller side of the matrix.
  rank: 500
  # The values of k that are tried on held-out cells, and whose lists are compared.
  rank_candidates: [50, 100, 200, 500]
  # The share of the most specific annotations that is held out for that.
  held_out_share: 0.1
  # SIM's clusters. The paper finds little change above 3.
  clusters: 3
  # pLSAnorm's topics.
  topics: 500
  # EM stops after this many passes, or when a pass adds less than this share of the likelihood gained so far.
  plsa_passes: 100
  plsa_tolerance: 0.001
  # How many suggestions count for the bits and the version comparison, and how many a list may hold.
  top: 500
  list_length: 5000
  # The score above which a cell is AC or AP. Weightings differ in scale, so null gives each run its own:
  # the one that list_length suggestions pass.
  threshold: null
  # What Extended Kendall charges for a discordant pair that lies in one run's NAClist.
  kendall_penalty: 0.5
  # What suggests annotations for the newest release: Learned, or a variant such as SIM-ATN.
  suggest_with: Learned
  # The variant whose class AR is the list to review.
  review_with: tSVD-none
  # Symbols or ids. The first that has a suggestion is drawn; with none, a gene from the head of the list.
  picture_genes: []

# The target `associations` (docs/associations.md).
associations:
  # The most items on a rule's left side. Each one more takes several times as long.
  max_items: 3
  # A negative rule's least strength, support count and leverage count. The paper's counts are 100, for 55,063
  # records; null scales that to the number of genes.
  negative_strength: 0.97
  negative_support: null
  negative_leverage: null
  # A positive rule's strength and coverage count are over these.
  positive_strength: 0.95
  positive_coverage: 50
  # A rule needs this many times fewer exceptions than chance gives. The paper has no such bound, which is 0.
  min_conviction: 5
  # A rule must also improve on the shorter ones: it needs this many fewer exceptions than would be expected from
  # any part of its left side alone. null takes the value of negative_leverage; the paper's is 0.
  min_gain: null
  # A run is refused when it would hold more rules than this, or five times as many exceptions.
  max_rules: 2000000
  # Also mine all the sheet's species together, with their taxon groups as items.
  pool: true
  # Tables of taxon constraints, besides those of the knowledge folder. With neither, no exception is marked certain.
  never_in_taxon: null
  only_in_taxon: null
  # A table of taxon, group and name, for a species that the knowledge folder cannot place.
  lineages: null
  # Pairs of terms that should share no gene, in the form of GO's Term Matrix.
  term_pairs: null

# The most threads that one job may use. --cores caps it.
max_threads: 16
# Split each solve over this many jobs, so that one large branch can use a whole cluster. The results are the same.
solver_jobs: 1

# Where downloads are kept: apart from results/, so that deleting results fetches nothing again.
downloads: downloads
# An address that stands in for all archives: https://HOST/PATH is fetched from MIRROR/HOST/PATH.
mirror: null
