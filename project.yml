title: spacy-irf
description: Train, package and measure pipelines that find and link acronyms.

# Override with the folder given: spacy project run train . --vars.corpus spanish
vars:
  # danish, spanish, french, english-legal, english-scientific, persian, vietnamese, sample,
  # a labelled file, or a folder with train.* and optionally dev.*
  corpus: danish
  # auto (minilm, but none for the sample), minilm, tok2vec, none, any transformer's name or
  # folder, or a .cfg file
  encoder: auto
  # The bundled model that `finetune` starts from. default and open are the same
  base: default
  lang: xx
  seed: 0
  gpu: -1
  # 0 takes the config's own number
  epochs: 0
  version: 0.1.0
  # auto follows the corpus
  licence: auto
  urls:
    sdu22: https://raw.githubusercontent.com/amirveyseh/AAAI-22-SDU-shared-task-1-AE/4a8f3b644c2824cf62e06907c8324fedc0941f24/data
    sciai: https://raw.githubusercontent.com/amirveyseh/AAAI-21-SDU-shared-task-1-AI/9e810512b98e1cf034e757d92136c7e64f840d0f/dataset
    bioc: https://raw.githubusercontent.com/JoaoLMPereira/acx-acronym-expander/4438525cb69df9f923b1331757a0d38a0dea2396/data
    craft: https://raw.githubusercontent.com/UCDenver-ccp/CRAFT/2abe82b8bb8089448b84937d5f61d8c218011322/articles/txt
    eurlex: https://raw.githubusercontent.com/amazon-science/mt-markup-tags/eeee3ede1ee217ca8109785bfe2eb1d0046c9ff4/data
    ntrex: https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128
    xquad: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c717524000f0d9d2f9c10a069acd9d285
    nasa: https://raw.githubusercontent.com/nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87
    us_gov: https://raw.githubusercontent.com/unitedstates/acronym/9177a31fbdb4978ff108aa09b4f6e20a713772a9
    foss: https://raw.githubusercontent.com/d-edge/foss-acronyms/af58293268ca0e911867ab8bc92a6d4d09de561d

workflows:
  train: [convert, fit, evaluate]
  finetune: [convert, fit-bundled, evaluate]

commands:
  - name: convert
    help: Fetch and verify the corpus, and convert it to DocBins
    script:
      - python -m scripts convert "${vars.corpus}" --lang ${vars.lang}

  - name: fit
    help: Train training/<corpus>/model-best
    script:
      - >-
        python -m scripts fit "${vars.corpus}" --encoder "${vars.encoder}"
        --lang ${vars.lang} --seed ${vars.seed} --gpu ${vars.gpu} --epochs ${vars.epochs}

  - name: fit-bundled
    help: Train training/<corpus>/model-best, starting from a bundled model
    script:
      - >-
        python -m scripts fit "${vars.corpus}" --encoder ${vars.base}
        --lang ${vars.lang} --seed ${vars.seed} --gpu ${vars.gpu} --epochs ${vars.epochs}

  - name: evaluate
    help: Score model-best on the dev set
    script:
      - python -m scripts evaluate "${vars.corpus}" --gpu ${vars.gpu}

  - name: package
    help: Build a wheel from model-best, under packages/
    script:
      - >-
        python -m scripts package "${vars.corpus}"
        --package-version ${vars.version} --licence "${vars.licence}"

  - name: bundle
    help: Rebuild the bundled model
    script:
      - python -m scripts bundle --seed ${vars.seed}

  - name: inventory
    help: Rebuild the bundled inventory and its chooser, with the bundled model
    script:
      - python -m scripts inventory --seed ${vars.seed}

  - name: benchmark
    help: Measure the bundled model and their peers, and rewrite docs/benchmarks.md
    script:
      - python -m benchmarks

  - name: reproduce
    help: Run the unfinished rows of the paper's comparison, and rewrite docs/reproduce.md
    script:
      - python -m benchmarks.reproduce run --gpu ${vars.gpu}
      - python -m benchmarks.reproduce report

# Each command fetches and verifies what it needs. IRF_DATA replaces assets/data.
assets:
  - {dest: assets/data/sdu22/danish/dev.json, url: "${vars.urls.sdu22}/danish/dev.json", checksum: "56eaed5bad51d907e014f42b68637b45"}
  - {dest: assets/data/sdu22/danish/test.json, url: "${vars.urls.sdu22}/danish/test.json", checksum: "ccfa84f0ffe2aeea2301fd547488cf86"}
  - {dest: assets/data/sdu22/danish/train.json, url: "${vars.urls.sdu22}/danish/train.json", checksum: "fe8317da43b5922cf058c73c7f6c7f4c"}
  - {dest: assets/data/sdu22/english/legal/dev.json, url: "${vars.urls.sdu22}/english/legal/dev.json", checksum: "69263e5b0b476318716c48671aafea77"}
  - {dest: assets/data/sdu22/english/legal/test.json, url: "${vars.urls.sdu22}/english/legal/test.json", checksum: "833f148f5e307309f64b0161d52dee64"}
  - {dest: assets/data/sdu22/english/legal/train.json, url: "${vars.urls.sdu22}/english/legal/train.json", checksum: "6c0c2cae34ec606e83257df2435b1a5c"}
  - {dest: assets/data/sdu22/english/scientific/dev.json, url: "${vars.urls.sdu22}/english/scientific/dev.json", checksum: "d1703d1d0d48e5ea11110b86a5662297"}
  - {dest: assets/data/sdu22/english/scientific/test.json, url: "${vars.urls.sdu22}/english/scientific/test.json", checksum: "03b30984f79c48ae8b71fe6162879b8b"}
  - {dest: assets/data/sdu22/english/scientific/train.json, url: "${vars.urls.sdu22}/english/scientific/train.json", checksum: "b200ae61d07b712f36c9500929a5084b"}
  - {dest: assets/data/sdu22/french/dev.json, url: "${vars.urls.sdu22}/french/dev.json", checksum: "a8ad235dc827e3b34892c68b8f4fb03b"}
  - {dest: assets/data/sdu22/french/test.json, url: "${vars.urls.sdu22}/french/test.json", checksum: "ede2cc91d3154a6d1f89c0a1e4fd6845"}
  - {dest: assets/data/sdu22/french/train.json, url: "${vars.urls.sdu22}/french/train.json", checksum: "27bedf61e0a447798cecebd464c7e305"}
  - {dest: assets/data/sdu22/persian/dev.json, url: "${vars.urls.sdu22}/persian/dev.json", checksum: "bf674607cd3387c19fa90f5d4d466646"}
  - {dest: assets/data/sdu22/persian/test.json, url: "${vars.urls.sdu22}/persian/test.json", checksum: "e5e500631748705b1355a828be555a1d"}
  - {dest: assets/data/sdu22/persian/train.json, url: "${vars.urls.sdu22}/persian/train.json", checksum: "722ba9b80b2fae2f7b4be1970dfb6e67"}
  - {dest: assets/data/sdu22/spanish/dev.json, url: "${vars.urls.sdu22}/spanish/dev.json", checksum: "58564b8c9dd623ea9ce9ac55c17009ac"}
  - {dest: assets/data/sdu22/spanish/test.json, url: "${vars.urls.sdu22}/spanish/test.json", checksum: "7fae31c9575558d74663f608caf9d043"}
  - {dest: assets/data/sdu22/spanish/train.json, url: "${vars.urls.sdu22}/spanish/train.json", checksum: "24cafe28cf23f350010fb44642410f9f"}
  - {dest: assets/data/sdu22/vietnamese/dev.json, url: "${vars.urls.sdu22}/vietnamese/dev.json", checksum: "9a1c9d53917db179b25c74c16c1dca17"}
  - {dest: assets/data/sdu22/vietnamese/test.json, url: "${vars.urls.sdu22}/vietnamese/test.json", checksum: "c404700b38bee0e47e81ff5d1a3d7535"}
  - {dest: assets/data/sdu22/vietnamese/train.json, url: "${vars.urls.sdu22}/vietnamese/train.json", checksum: "601e78876e33b0a69205070886232ed1"}
  - {dest: assets/data/sciai/dev.json, url: "${vars.urls.sciai}/dev.json", checksum: "551fb147f36abb241137a0c66f8bd7b3", extra: true}
  - {dest: assets/data/bioc/Ab3P_bioc_gold.xml, url: "${vars.urls.bioc}/Ab3P-BioC/Ab3P_bioc_gold.xml", checksum: "152cfb9abc7b8a9be78d94c09cbffb20", extra: true}
  - {dest: assets/data/bioc/bioadi_bioc_gold.xml, url: "${vars.urls.bioc}/BioADI-BioC/bioadi_bioc_gold.xml", checksum: "bf1a42d00f471556d2704844b4f49a1f", extra: true}
  - {dest: assets/data/bioc/medstract_bioc_gold.xml, url: "${vars.urls.bioc}/MEDSTRACT/medstract_bioc_gold.xml", checksum: "88a81114cac5c180f2dad874172b6812", extra: true}
  - {dest: assets/data/text/eurlex/dev-eurlex.de, url: "${vars.urls.eurlex}/dev-eurlex.de", checksum: "f6e1685f2093c5a071ffbafa7add3d1a", extra: true}
  - {dest: assets/data/text/eurlex/dev-eurlex.en, url: "${vars.urls.eurlex}/dev-eurlex.en", checksum: "8b740a551dacd30813dfbb78163fd1a8", extra: true}
  - {dest: assets/data/text/eurlex/dev-eurlex.fr, url: "${vars.urls.eurlex}/dev-eurlex.fr", checksum: "f16db3e25e6256d30f77099868d6c651", extra: true}
  - {dest: assets/data/text/eurlex/test-eurlex.de, url: "${vars.urls.eurlex}/test-eurlex.de", checksum: "30144e946cc6061ab538f58029d7ed0c", extra: true}
  - {dest: assets/data/text/eurlex/test-eurlex.en, url: "${vars.urls.eurlex}/test-eurlex.en", checksum: "9fd093f6d09eb7840508b066ae2a0873", extra: true}
  - {dest: assets/data/text/eurlex/test-eurlex.fr, url: "${vars.urls.eurlex}/test-eurlex.fr", checksum: "1e3ec9aac35a7ee50432f7fad5a572fa", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.dan.txt, url: "${vars.urls.ntrex}/newstest2019-ref.dan.txt", checksum: "93a52d10913e2433120b378c03021c96", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.deu.txt, url: "${vars.urls.ntrex}/newstest2019-ref.deu.txt", checksum: "dcb29561339ad7157845577f7d69a28c", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.fas.txt, url: "${vars.urls.ntrex}/newstest2019-ref.fas.txt", checksum: "085024d22dac7bb320e5faf385677c0c", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.fra.txt, url: "${vars.urls.ntrex}/newstest2019-ref.fra.txt", checksum: "feaee42230ad5a2eacfc484a64c16a41", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.rus.txt, url: "${vars.urls.ntrex}/newstest2019-ref.rus.txt", checksum: "14b81c92561b1d17c81f5543578b5aa2", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.spa.txt, url: "${vars.urls.ntrex}/newstest2019-ref.spa.txt", checksum: "022fddca970b84ce83c124da1f3ac0c8", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-ref.vie.txt, url: "${vars.urls.ntrex}/newstest2019-ref.vie.txt", checksum: "ec9315c3b2bdef8f474467a78a988615", extra: true}
  - {dest: assets/data/text/ntrex/newstest2019-src.eng.txt, url: "${vars.urls.ntrex}/newstest2019-src.eng.txt", checksum: "c34b4033d1fffaa91f488ab9d8e3056b", extra: true}
  - {dest: assets/data/text/xquad/xquad.de.json, url: "${vars.urls.xquad}/xquad.de.json", checksum: "c8f1da41f1190031fb53e691df4005c2", extra: true}
  - {dest: assets/data/text/xquad/xquad.en.json, url: "${vars.urls.xquad}/xquad.en.json", checksum: "4d2e89c8b72688ab8648d3e581809091", extra: true}
  - {dest: assets/data/text/xquad/xquad.es.json, url: "${vars.urls.xquad}/xquad.es.json", checksum: "28c8bdabc7a3bee2ca0e6f5a711653eb", extra: true}
  - {dest: assets/data/text/xquad/xquad.vi.json, url: "${vars.urls.xquad}/xquad.vi.json", checksum: "feb26368245f24f9967aa7f9456697bf", extra: true}
  - {dest: assets/data/text/craft/14737183.txt, url: "${vars.urls.craft}/14737183.txt", checksum: "43740371942cd215c89a350c9b359a6e", extra: true}
  - {dest: assets/data/text/craft/15314655.txt, url: "${vars.urls.craft}/15314655.txt", checksum: "fe6a0b3e3069ca3c96e018b4af7e1414", extra: true}
  - {dest: assets/data/text/craft/15314659.txt, url: "${vars.urls.craft}/15314659.txt", checksum: "a47036d10ccff55dc4ded47a9beb7dba", extra: true}
  - {dest: assets/data/text/craft/15320950.txt, url: "${vars.urls.craft}/15320950.txt", checksum: "b93b3e4cf37cf57338e0c98d8d85ae5f", extra: true}
  - {dest: assets/data/text/craft/15328533.txt, url: "${vars.urls.craft}/15328533.txt", checksum: "5b53cfe9416feafa9defdef9dcd72c44", extra: true}
  - {dest: assets/data/text/craft/15328538.txt, url: "${vars.urls.craft}/15328538.txt", checksum: "423fc1da4b0fec80eecebd3a95d097b1", extra: true}
  - {dest: assets/data/text/craft/15492776.txt, url: "${vars.urls.craft}/15492776.txt", checksum: "d1ac873028f7dd858aa3892d4adea538", extra: true}
  - {dest: assets/data/text/craft/15550985.txt, url: "${vars.urls.craft}/15550985.txt", checksum: "dd071458cfa1760ffebf7ef3f8f54268", extra: true}
  - {dest: assets/data/text/craft/15588329.txt, url: "${vars.urls.craft}/15588329.txt", checksum: "d3688b71d3ca271b1425bec81022d9b9", extra: true}
  - {dest: assets/data/text/craft/15615595.txt, url: "${vars.urls.craft}/15615595.txt", checksum: "ca1aa53fa830c75e8096493b23cd774c", extra: true}
  - {dest: assets/data/text/craft/15619330.txt, url: "${vars.urls.craft}/15619330.txt", checksum: "110768a19e68f79319b580e80ef7f198", extra: true}
  - {dest: assets/data/text/craft/15630473.txt, url: "${vars.urls.craft}/15630473.txt", checksum: "5f5fa31ad5a9d471cfbb0e46faf6db10", extra: true}
  - {dest: assets/data/text/craft/15676071.txt, url: "${vars.urls.craft}/15676071.txt", checksum: "66ebe5bf81f54909f8c031de32c2f8a6", extra: true}
  - {dest: assets/data/text/craft/15760270.txt, url: "${vars.urls.craft}/15760270.txt", checksum: "d5f5cb9605520da04b63f4511e4a23fc", extra: true}
  - {dest: assets/data/text/craft/15819996.txt, url: "${vars.urls.craft}/15819996.txt", checksum: "3d732112653ab3dc414f4fe81bb73591", extra: true}
  - {dest: assets/data/text/craft/15836427.txt, url: "${vars.urls.craft}/15836427.txt", checksum: "0a001c50e762a8f1065687fc16f71501", extra: true}
  - {dest: assets/data/text/craft/15882093.txt, url: "${vars.urls.craft}/15882093.txt", checksum: "4d9771248d5d5f6784234aaca3c8adbc", extra: true}
  - {dest: assets/data/text/craft/15921521.txt, url: "${vars.urls.craft}/15921521.txt", checksum: "4d57c3379f4e1363300d5d0e0ff45fff", extra: true}
  - {dest: assets/data/text/craft/15938754.txt, url: "${vars.urls.craft}/15938754.txt", checksum: "380f1290984eca11d3275017c441631a", extra: true}
  - {dest: assets/data/text/craft/16026622.txt, url: "${vars.urls.craft}/16026622.txt", checksum: "60fd5b1cb7c7cbc4f335f0f488b4f271", extra: true}
  - {dest: assets/data/text/craft/16098226.txt, url: "${vars.urls.craft}/16098226.txt", checksum: "293f0c182abc43414c71bec21285ea49", extra: true}
  - {dest: assets/data/text/craft/16103912.txt, url: "${vars.urls.craft}/16103912.txt", checksum: "fbff8aa2eb15549b107c943743c4fc3b", extra: true}
  - {dest: assets/data/text/craft/16109169.txt, url: "${vars.urls.craft}/16109169.txt", checksum: "79d7ea3f94cff6e980082ebf4f688bd4", extra: true}
  - {dest: assets/data/text/craft/16110338.txt, url: "${vars.urls.craft}/16110338.txt", checksum: "fec50569e18e699a193945dd8e39c78b", extra: true}
  - {dest: assets/data/text/craft/16121255.txt, url: "${vars.urls.craft}/16121255.txt", checksum: "6a24b22b1ee8a51a4c8634364dd1c77f", extra: true}
  - {dest: assets/data/text/craft/16121256.txt, url: "${vars.urls.craft}/16121256.txt", checksum: "6e2a6d5729567237cefac1f4faf13713", extra: true}
  - {dest: assets/data/text/craft/16216087.txt, url: "${vars.urls.craft}/16216087.txt", checksum: "cbc1063e2c93ecbb9e3baa87107484c8", extra: true}
  - {dest: assets/data/text/craft/16279840.txt, url: "${vars.urls.craft}/16279840.txt", checksum: "f5b88cc45ca1a14e9b1938dd400b57c2", extra: true}
  - {dest: assets/data/text/craft/16362077.txt, url: "${vars.urls.craft}/16362077.txt", checksum: "a92159d0b45f265431505e3ccd504ffd", extra: true}
  - {dest: assets/data/text/craft/16410827.txt, url: "${vars.urls.craft}/16410827.txt", checksum: "03e125640457444ce4843356dbafb069", extra: true}
  - {dest: assets/data/text/craft/16433929.txt, url: "${vars.urls.craft}/16433929.txt", checksum: "c25d55ac725e9693811f5c460d72c4e6", extra: true}
  - {dest: assets/data/text/craft/16462940.txt, url: "${vars.urls.craft}/16462940.txt", checksum: "da159a40712ff5fcbd0190ed8622de56", extra: true}
  - {dest: assets/data/text/craft/16504174.txt, url: "${vars.urls.craft}/16504174.txt", checksum: "87506d2dd1a58983dd0a2ffc671914d6", extra: true}
  - {dest: assets/data/text/craft/16507151.txt, url: "${vars.urls.craft}/16507151.txt", checksum: "47f43f5794dcca94b630a4b9b265ced5", extra: true}
  - {dest: assets/data/text/craft/16539743.txt, url: "${vars.urls.craft}/16539743.txt", checksum: "bea9ec690dbaa3fda206cf41233a4ec4", extra: true}
  - {dest: assets/data/text/craft/16579849.txt, url: "${vars.urls.craft}/16579849.txt", checksum: "90c1ebfc7d8664c757d26f6f4fa20c85", extra: true}
  - {dest: assets/data/text/craft/16611361.txt, url: "${vars.urls.craft}/16611361.txt", checksum: "e3fc6c4f99cf0ab7eee15ea2bc0b2e31", extra: true}
  - {dest: assets/data/text/craft/16628246.txt, url: "${vars.urls.craft}/16628246.txt", checksum: "5a7d2fefa66c720bf0e849bd12ac7066", extra: true}
  - {dest: assets/data/text/craft/16670015.txt, url: "${vars.urls.craft}/16670015.txt", checksum: "9f1cbd8b41d304b0a105ded9f09257ae", extra: true}
  - {dest: assets/data/text/craft/16700629.txt, url: "${vars.urls.craft}/16700629.txt", checksum: "1fa60cf89f65b4d42cf6d59b6dfc3ddf", extra: true}
  - {dest: assets/data/text/craft/16787536.txt, url: "${vars.urls.craft}/16787536.txt", checksum: "327e743f762c11a71ac984e442a225f2", extra: true}
  - {dest: assets/data/text/craft/16800892.txt, url: "${vars.urls.craft}/16800892.txt", checksum: "9ad683e054252504cd8a3b90eebf8f6f", extra: true}
  - {dest: assets/data/text/craft/16968134.txt, url: "${vars.urls.craft}/16968134.txt", checksum: "e529f8eaa8c8b71c9438ff9782635f56", extra: true}
  - {dest: assets/data/text/craft/17002498.txt, url: "${vars.urls.craft}/17002498.txt", checksum: "2d6c4880001a32dfd05569655ceb532e", extra: true}
  - {dest: assets/data/text/craft/17020410.txt, url: "${vars.urls.craft}/17020410.txt", checksum: "3e7a66dd9bce98f44b1bef111d3b167b", extra: true}
  - {dest: assets/data/text/craft/17022820.txt, url: "${vars.urls.craft}/17022820.txt", checksum: "a9cdb9d913324348d0052d05a52178ba", extra: true}
  - {dest: assets/data/text/craft/17029558.txt, url: "${vars.urls.craft}/17029558.txt", checksum: "5920fda1f4dfc22f58b49b13803fc6da", extra: true}
  - {dest: assets/data/text/craft/17078885.txt, url: "${vars.urls.craft}/17078885.txt", checksum: "0fb31f97e08772c231e80caeb42b255f", extra: true}
  - {dest: assets/data/text/craft/17083276.txt, url: "${vars.urls.craft}/17083276.txt", checksum: "eef14fd9e859345a65fa3cd72c737f7c", extra: true}
  - {dest: assets/data/text/craft/17194222.txt, url: "${vars.urls.craft}/17194222.txt", checksum: "163c130d3b5cb974b8250b15ac69bcd8", extra: true}
  - {dest: assets/data/text/craft/17201918.txt, url: "${vars.urls.craft}/17201918.txt", checksum: "b4c5bcbd71219e3560a33f1ddebf4199", extra: true}
  - {dest: assets/data/text/craft/17206865.txt, url: "${vars.urls.craft}/17206865.txt", checksum: "25901e24da16a6a0896de808ec182c72", extra: true}
  - {dest: assets/data/text/craft/17244351.txt, url: "${vars.urls.craft}/17244351.txt", checksum: "72e51cf6b45c798a975a423ee4ce9a07", extra: true}
  - {dest: assets/data/text/craft/17425782.txt, url: "${vars.urls.craft}/17425782.txt", checksum: "b79efff158a7b34ff094539b15ee8a55", extra: true}
  - {dest: assets/data/text/craft/17447844.txt, url: "${vars.urls.craft}/17447844.txt", checksum: "de63cab3f1a5e522def874ade5695d90", extra: true}
  - {dest: assets/data/text/craft/17465682.txt, url: "${vars.urls.craft}/17465682.txt", checksum: "5e835ecf7906768a326fd95e17aa08c1", extra: true}
  - {dest: assets/data/text/craft/17503968.txt, url: "${vars.urls.craft}/17503968.txt", checksum: "3bc91a9c77ee7f571289936e0945a2da", extra: true}
  - {dest: assets/data/text/craft/17565376.txt, url: "${vars.urls.craft}/17565376.txt", checksum: "b91ea668362951342e95847c8eec3664", extra: true}
  - {dest: assets/data/text/craft/17608565.txt, url: "${vars.urls.craft}/17608565.txt", checksum: "93cef158437baebd25398c6095c50838", extra: true}
  - {dest: assets/data/text/craft/17677002.txt, url: "${vars.urls.craft}/17677002.txt", checksum: "bebfcf4f5cdc7c8e1b820d29b4a39f58", extra: true}
  - {dest: assets/data/text/craft/17696610.txt, url: "${vars.urls.craft}/17696610.txt", checksum: "dc205c5f8ff8e4a63d604ee85986b34b", extra: true}
  - {dest: assets/data/inventories/foss/data/acronyms.json, url: "${vars.urls.foss}/data/acronyms.json", checksum: "53bb9d6d36cf945c48492ea84a420d35", extra: true}
  - {dest: assets/data/inventories/foss/data/chat-acronyms.json, url: "${vars.urls.foss}/data/chat-acronyms.json", checksum: "28832f1be946b562ad075630f6b1c85e", extra: true}
  - {dest: assets/data/inventories/foss/data/design-patterns.json, url: "${vars.urls.foss}/data/design-patterns.json", checksum: "b3b7311d736529114531632d8d6fa418", extra: true}
  - {dest: assets/data/inventories/foss/data/organizations.json, url: "${vars.urls.foss}/data/organizations.json", checksum: "975c424d703ddb7962a17d8aa1c3d42d", extra: true}
  - {dest: assets/data/inventories/foss/data/stacks.json, url: "${vars.urls.foss}/data/stacks.json", checksum: "982e8adee24e039e0ea091ca8013a21e", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_aes.json, url: "${vars.urls.nasa}/lists/acronyms_aes.json", checksum: "41c8478ec4fd55dcf225d588d6c402d4", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_buf.json, url: "${vars.urls.nasa}/lists/acronyms_buf.json", checksum: "c8b391ced9e58c92ca9581885e5df073", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_earthdata.json, url: "${vars.urls.nasa}/lists/acronyms_earthdata.json", checksum: "b03ef2004039d434662b07db60fdab38", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_egs.json, url: "${vars.urls.nasa}/lists/acronyms_egs.json", checksum: "6fde7b84f9ed02a61d752619a7398a0b", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_gsfc-prop.json, url: "${vars.urls.nasa}/lists/acronyms_gsfc-prop.json", checksum: "423718c7df706d11ff80efcbc69d25bd", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_hsf.json, url: "${vars.urls.nasa}/lists/acronyms_hsf.json", checksum: "fb1048ccfff83bf169a5be81333a68f3", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_larc.json, url: "${vars.urls.nasa}/lists/acronyms_larc.json", checksum: "2edabbd1275ce1c3b41954d504386b9e", extra: true}
  - {dest: assets/data/inventories/nasa/lists/acronyms_maf-sma.json, url: "${vars.urls.nasa}/lists/acronyms_maf-sma.json", checksum: "53f50a90598e4b89d421c069d8ba9087", extra: true}
  - {dest: assets/data/inventories/us-gov/_data/systems.yml, url: "${vars.urls.us_gov}/_data/systems.yml", checksum: "fd59524df96962336c770f07cdf0f6f6", extra: true}
  - {dest: assets/data/inventories/us-gov/agency_specific/GSA_acronyms.csv, url: "${vars.urls.us_gov}/agency_specific/GSA_acronyms.csv", checksum: "38a23d7bbc45789686a55abd6415af96", extra: true}
