# Topics for the papers that fit none of topics.yml: a section, its subjects, and words typical of each.
# A paper gets the subject whose words are closest to it in meaning, so they need not occur in it.
Medicine and health:
  cancer: tumor, carcinoma, oncology, chemotherapy, metastasis, malignant, lymphoma
  heart and circulation: cardiac, cardiovascular, coronary artery, hypertension, myocardial, vascular, atrial, thrombosis
  infection and immunity: infection, virus, vaccine, antibiotic, immune response, antibody, pathogen, sepsis
  neurology: stroke, dementia, Alzheimer, epilepsy, Parkinson, brain injury, sclerosis, neurological
  mental health: depression, anxiety, psychiatric, trauma, posttraumatic stress, psychotherapy, suicide, addiction
  digestive disease: bowel, colitis, Crohn, liver, gastric, intestinal, endoscopy, pancreatitis, hepatic
  metabolism and nutrition: diabetes, obesity, insulin, diet, nutrition, cholesterol, thyroid, vitamin
  lungs and breathing: pulmonary, lung, asthma, respiratory, airway, ventilation
  kidneys and urology: renal, kidney, dialysis, urinary, bladder
  bones, joints and muscles: arthritis, fracture, bone, knee, spine, muscle, rehabilitation, exercise
  surgery and intensive care: surgery, postoperative complications, anesthesia, transplant, resection, intensive care
  mothers and children: pregnancy, maternal, infant, neonatal, pediatric, birth, fertility
  eyes, skin and teeth: retinal, ocular, dermatitis, skin, dental, oral, periodontal
  drugs and treatment: drug, dose, pharmacokinetics, placebo, adverse events, randomized trial, medication
  diagnosis and imaging: diagnostic, MRI, tomography, ultrasound, screening, biomarker, sensitivity and specificity
  public health: epidemiology, prevalence, mortality, health care services, nurses, hospital, population health, smoking
Life sciences:
  genetics and genomics: gene, genome, mutation, sequencing, DNA, RNA, transcription, allele, chromosome
  cells and molecules: protein, cell, enzyme, receptor, signaling pathway, membrane, kinase, mitochondria
  microbiology: bacteria, microbial, microbiome, strain, fungi, yeast, biofilm
  neuroscience: neurons, cortex, synaptic, hippocampus, brain activity, dopamine
  ecology and evolution: species, habitat, biodiversity, ecosystem, predator, phylogeny, insects, birds, conservation
  plants and agriculture: plant, crop, soil, seed, leaf, yield, livestock, farming, irrigation
  food science: food, fermentation, flavor, dough, milk, meat, cooking
Physical sciences:
  astronomy and cosmology: galaxy, star, black hole, dark matter, telescope, planet, redshift, solar
  particles and fields: quark, boson, neutrino, collider, gauge theory, string theory, relativity, nuclear
  condensed matter: superconductivity, magnetic, spin, lattice, electron, phase transition, semiconductor, graphene
  quantum physics: quantum state, entanglement, qubit, Hamiltonian, decoherence
  optics and photonics: laser, optical, photon, wavelength, waveguide, spectroscopy
  fluids and plasmas: turbulence, fluid flow, vortex, viscosity, plasma, Reynolds number
  chemistry: synthesis of compounds, catalyst, reaction, molecule, ligand, solvent, organic, oxidation
  materials: alloy, polymer, nanoparticles, thin film, composite, ceramic, coating, microstructure
  climate and environment: climate change, pollution, emissions, rainfall, atmosphere, ocean, water quality, drought
  earth sciences: geological, earthquake, sediment, volcanic, mantle, mineral, glacier
Engineering:
  energy and power: battery, solar cell, power grid, renewable energy, fuel, voltage, converter, wind turbine
  wireless communications: wireless, antenna, MIMO, beamforming, fading channel, base station, radar sensing, modulation
  circuits and devices: circuit, transistor, chip, FPGA, sensor, amplifier, CMOS
  structures and machines: concrete, steel, structural load, vibration, fatigue, manufacturing, mechanical, construction
  transport: traffic, vehicles, road, railway, logistics, travel
Mathematical sciences:
  information theory: channel capacity, entropy, mutual information, achievable rate, converse, source coding, distortion
  coding theory: linear codes, error-correcting codes, decoding, minimum distance, finite field, LDPC, polar codes, parity
  game theory: game, Nash equilibrium, players, strategies, payoff, cooperation, zero-sum
  auctions and mechanism design: auction, bidder, mechanism design, revenue, truthful, pricing, contract, buyer, seller
  social choice and fair division: voting, voters, election, fair allocation, envy-free, indivisible goods, stable matching
  algebra and number theory: group, ring, algebra, prime, modular, elliptic curve, homomorphism, integers
  geometry and topology: manifold, curvature, topological, homology, Riemannian, knot
  analysis and differential equations: partial differential equation, operator, boundary, existence and uniqueness, Sobolev
  combinatorics: graph, vertices, edges, coloring, permutation, combinatorial, NP-hard, polynomial time
  probability and statistics: random variable, estimator, distribution, Markov, regression, hypothesis test
Computing:
  software and programming: software, source code, developers, programming language, testing, compiler, verification
  networks and systems: network protocol, cloud, distributed system, routing, server, latency, storage, database
  cryptography and security: encryption, cryptographic, secret key, attack, authentication, blockchain, privacy
  people and computers: user interface, usability, interaction design, virtual reality, user study, visualization
  language and information: text, documents, corpus, retrieval, sentences, semantic, parsing, search engine
  images and signals: image, video, pixel, camera, audio, speech, signal processing
Society and mind:
  economics and finance: market, prices, firms, inflation, investment, stock, monetary policy, trade, wages
  business and management: management, employees, customers, marketing, leadership, innovation, supply chain
  education: students, teachers, school, classroom, curriculum, university, teaching
  psychology: cognitive, emotion, personality, attention, memory, behavior, motivation, perception
  politics and law: political, government, democracy, policy, legal, court, rights, conflict
  society and culture: social, gender, inequality, migration, community, ethnicity, family, urban, social media
  history and the humanities: historical, century, philosophy, literature, religion, art, archaeology, music, linguistics
