name: nogoa
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - python-isal >=1.6
  - jinja2 >=3.1
  - matplotlib-base >=3.9
  - numba >=0.61
  - numpy >=2.2
  - pandas >=2.2
  - platformdirs >=4
  - pyarrow >=17
  - pyyaml >=6
  - requests >=2.32
  - scikit-learn >=1.6,<1.14
  - scipy >=1.15
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - urllib3 >=2
  - xopen >=2.0
  - pip
  - pip:
      - goatools>=1.5.1
      - snakemake>=9.14.8,<9.28
