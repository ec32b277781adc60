# The topics of this digest, in two levels: group, then topic, then the phrases that point to it.
# Case, hyphens, plurals and well-known acronyms make no difference. A topic's own name counts too.
# Each paper gets the one topic that its most prominent phrases point to.
groups:
  Language models:
    large language models: [LLM, language model, language modeling, next-token prediction, instruction following]
    reasoning: [chain-of-thought, reasoning model, mathematical reasoning, reasoning trace, test-time scaling,
      test-time compute, theorem proving, latent reasoning, self-consistency, logical reasoning, best-of-n]
    agents: [agentic, agent, LLM agent, language agent, tool use, tool calling, web agent, GUI agent, coding agent,
      multi-agent system, agent memory, computer use, autonomous agent, AI agent, agent framework]
    alignment: [RLHF, human feedback, preference optimization, DPO, reward model, reward modeling, human preference,
      preference learning, preference data, reward hacking, LLM alignment]
    reinforcement learning for language models: [RLVR, GRPO, verifiable reward, group relative policy optimization,
      reinforcement fine-tuning, RL post-training, agentic reinforcement learning, agentic RL, LLM reinforcement learning,
      rollout, advantage estimation, RL training]
    fine-tuning: [supervised fine-tuning, instruction tuning, post-training, parameter-efficient, LoRA,
      low-rank adaptation, adapter, prompt tuning, model editing, knowledge editing]
    pretraining: [data mixture, data mixing, scaling law, pretraining data, data curation, data selection,
      compute-optimal, tokenizer, pretraining corpus, mixture proportion]
    in-context learning: [prompting, prompt engineering, prompt optimization, few-shot prompting]
    retrieval-augmented generation: [RAG, retrieval-augmented]
    hallucination: [factuality, truthfulness, fact-checking, fact verification]
    code generation: [program synthesis, software engineering, program repair, code model, bug, compiler,
      code completion, text-to-SQL, unit test, programming language]
    natural language processing: [code-switching, code-mixing, machine translation, summarization, question answering, sentiment analysis,
      text classification, named entity recognition, multilingual, low-resource language, dialogue, parsing,
      word embedding, linguistic, information extraction, text generation]
  Generative models:
    diffusion models: [diffusion, denoising diffusion, score-based, score matching, diffusion transformer,
      classifier-free guidance, discrete diffusion, diffusion language model, masked diffusion, consistency model]
    flow matching: [rectified flow, flow map, stochastic interpolant, flow model]
    image generation: [text-to-image, image synthesis, image editing, style transfer, inpainting, image-to-image translation]
    video generation: [text-to-video, video diffusion, video editing, video synthesis, image-to-video, motion generation]
    generative adversarial networks: [GAN, discriminator, mode collapse]
    generative models: [generative modeling, variational autoencoder, VAE, normalizing flow, energy-based model,
      autoregressive model, GFlowNet, density estimation, synthetic data generation]
  Vision and multimodal:
    vision-language models: [vision-language, multimodal large language model, multimodal LLM, VLM, MLLM,
      visual question answering, image captioning, visual reasoning, visual grounding, visual token, CLIP]
    multimodal learning: [multimodal, cross-modal, multimodal fusion, missing modality, audio-visual]
    image recognition: [image classification, visual recognition, object recognition, face recognition,
      re-identification, fine-grained recognition, computer vision, OCR, image retrieval]
    object detection: [object detector, bounding box, object tracking, multi-object tracking]
    segmentation: [semantic segmentation, instance segmentation, image segmentation, panoptic, scene parsing]
    video understanding: [action recognition, long video, video question answering, video language model,
      video, optical flow, temporal grounding]
    3D vision: [3D, point cloud, Gaussian splatting, neural radiance field, novel view synthesis, 3D reconstruction,
      depth estimation, pose estimation, mesh, SLAM, LiDAR, rendering]
    image restoration: [super-resolution, deblurring, image denoising, dehazing, image enhancement, low-light,
      inverse problem, image reconstruction, image compression, reflection removal]
    speech and audio: [speech, audio, speech recognition, text-to-speech, speaker, music, ASR, acoustic, sound]
  Architectures:
    transformers: [attention mechanism, self-attention, attention, linear attention, softmax attention,
      positional encoding, position embedding, attention head, vision transformer, sparse attention, long context]
    state space models: [Mamba, recurrent neural network, RNN, LSTM, linear recurrence, sequence model, sequence modeling]
    mixture of experts: [MoE, expert routing, router, sparse expert, load balancing]
    convolutional neural networks: [CNN, convolution, convolutional, ConvNet, receptive field]
    pooling: [pooling layer, pooling method, pooling operation, max pooling, average pooling, downsampling]
    normalization: [batch normalization, layer normalization, LayerNorm, RMSNorm, normalization layer, pre-norm,
      post-norm, weight normalization]
    network architecture: [neural architecture search, architecture design, residual connection, skip connection,
      activation function, MLP, mixer, token mixing, spiking neural network, Kolmogorov-Arnold network, hypernetwork,
      neural ODE, hyper-connections, implicit neural representation]
    graph neural networks: [GNN, message passing, graph learning, node classification, link prediction, graph,
      graph convolution, graph transformer, graph classification, hypergraph, graph pooling, graph representation]
    equivariance: [equivariant, symmetry, geometric deep learning, group convolution, permutation invariant,
      permutation invariance, symmetry group, symmetric group, Lie group, group action]
  Efficiency:
    efficient inference: [KV cache, KV, speculative decoding, speculative sampling, multi-token prediction, inference latency, LLM inference, LLM serving, early exit,
      inference acceleration, token pruning, token merging, prefill, decoding speed, edge device, on-device]
    model compression: [quantization, pruning, sparsity, low-bit, low-precision, lottery ticket, sparse training]
    knowledge distillation: [distillation, student model, teacher model, self-distillation, on-policy distillation]
    systems and hardware: [GPU, GPU kernel, CUDA, Triton, FPGA, accelerator, distributed training, tensor parallelism,
      pipeline parallelism, hardware, throughput, fused kernel, memory bandwidth]
    model merging: [weight averaging, task vector, model soup, mode connectivity, merging, model fusion]
  Learning methods:
    representation learning: [embedding, metric learning, disentanglement, disentangled representation, autoencoder,
      text embedding, sentence embedding, cosine similarity]
    self-supervised learning: [self-supervised, contrastive learning, contrastive, masked autoencoder, JEPA,
      masked image modeling, pretext task]
    semi-supervised learning: [semi-supervised, pseudo-label, weakly supervised, weak supervision, self-training]
    active learning: [label query, active learner, experimental design]
    data augmentation: [mixup, CutMix, augmentation, mixed sample]
    imperfect labels and data: [noisy label, label noise, class imbalance, long-tailed, imbalanced data,
      imbalanced learning, missing data, imputation, dataset distillation, data valuation]
    transfer learning: [multi-task learning, zero-shot learning, knowledge transfer]
    domain adaptation: [domain generalization, distribution shift, domain shift, test-time adaptation, covariate shift,
      out-of-distribution generalization, spurious correlation, concept drift]
    meta-learning: [few-shot learning, few-shot classification, learning to learn, MAML, AutoML, hyperparameter optimization]
    continual learning: [catastrophic forgetting, lifelong learning, incremental learning, class-incremental, plasticity, forgetting]
    federated learning: [federated, decentralized learning, client, Byzantine, collaborative learning, distributed learning]
    clustering: [k-means, dimensionality reduction, principal component analysis, matrix factorization, manifold learning,
      Gaussian mixture, community detection, tensor decomposition, unmixing]
    classical machine learning: [tabular data, tabular, random forest, decision tree, gradient boosting, boosting,
      support vector machine, nearest neighbor, feature selection, ensemble learning, symbolic regression]
  Decisions and control:
    reinforcement learning: [RL, policy gradient, policy optimization, Q-learning, actor-critic, Markov decision process,
      offline reinforcement learning, value function, reward function, temporal difference, deep reinforcement learning]
    multi-agent reinforcement learning: [MARL, multi-agent RL, self-play, cooperative multi-agent]
    imitation learning: [behavior cloning, inverse reinforcement learning, expert demonstration]
    bandits and online learning: [bandit, regret, online learning, multi-armed bandit, regret bound, Thompson sampling]
    planning: [world model, Monte Carlo tree search, model predictive control, optimal control, planner]
    robotics: [robot, robotic, robot manipulation, vision-language-action, embodied, locomotion, humanoid, navigation, grasping]
    autonomous driving: [autonomous vehicle, self-driving, trajectory prediction, driving]
    game theory: [Nash equilibrium, mechanism design, auction, social choice, voting, fair allocation, fair division,
      collusion, matching market, incentive, pricing]
  Theory and optimization:
    optimization: [optimizer, gradient descent, stochastic gradient descent, SGD, Adam, AdamW, Muon, learning rate,
      weight decay, preconditioner, preconditioning, convergence rate, convex optimization, nonconvex, bilevel optimization,
      gradient clipping, momentum, sharpness-aware minimization, second-order, training stability, orthogonalization]
    deep learning theory: [neural tangent kernel, overparameterized, implicit bias, loss landscape, training dynamics,
      grokking, expressivity, universal approximation, double descent, neural collapse, feature learning, ReLU network,
      infinite width, two-layer network, expressive power, learning dynamics]
    learning theory: [sample complexity, generalization bound, PAC, Rademacher, VC dimension, excess risk, learnability,
      generalization error, minimax, halfspace, agnostic learning, benign overfitting]
    statistics: [estimator, regression, ridge regression, kernel method, hypothesis testing, least squares,
      nonparametric, statistical inference, reproducing kernel, optimal transport, Wasserstein, covariance]
    Bayesian inference: [Bayesian, variational inference, Gaussian process, MCMC, Markov chain Monte Carlo, posterior,
      Bayesian optimization, Langevin, importance sampling, probabilistic model]
    causal inference: [causal discovery, causality, treatment effect, causal effect, causal graph, confounder,
      structural causal model, counterfactual]
    algorithms: [approximation algorithm, approximability, online algorithm, random projection, polynomial time, streaming algorithm, sketching, combinatorial optimization,
      NP-hard, branch-and-bound, integer programming, evolutionary algorithm, genetic algorithm, randomized algorithm,
      traveling salesman, low-rank approximation, matrix multiplication, competitive ratio]
  Trust and safety:
    AI safety: [jailbreak, safety alignment, red teaming, harmful, guardrail, refusal, deception, misalignment,
      prompt injection, toxicity, safety]
    adversarial robustness: [adversarial attack, adversarial example, adversarial training, adversarial perturbation,
      certified robustness, neural network verification, Lipschitz constant, robust accuracy]
    security: [backdoor, poisoning, watermark, watermarking, malware, intrusion detection, deepfake, cybersecurity, attack]
    privacy: [differential privacy, differentially private, membership inference, unlearning, machine unlearning,
      memorization, privacy-preserving, concept erasure]
    fairness: [fair, demographic, social bias, gender bias, debiasing, protected attribute, group fairness]
    interpretability: [mechanistic interpretability, explainability, explainable, explanation, sparse autoencoder,
      feature attribution, data attribution, SHAP, saliency, circuit discovery, probing, linear probe, steering, activation steering, Shapley value]
    uncertainty quantification: [uncertainty, predictive multiplicity, calibration, conformal prediction, conformal, uncertainty estimation]
    anomaly detection: [out-of-distribution detection, OOD detection, outlier detection, anomaly, fault detection]
    evaluation: [LLM-as-a-judge, leaderboard, evaluation metric, evaluation framework, benchmarking, data contamination,
      evaluation protocol, reproducibility]
    AI and society: [ethics, ethical, AI governance, human-AI, education, misinformation, social media, consent,
      user study, legal]
  Applications:
    time series: [forecasting, time series forecasting, spatio-temporal forecasting, multivariate time series]
    recommender systems: [recommendation, recommender, collaborative filtering, click-through rate, advertising]
    information retrieval: [retrieval, dense retrieval, reranking, learning to rank, search engine, vector search, retriever]
    knowledge graphs: [ontology, knowledge base, knowledge graph completion, neuro-symbolic]
    healthcare: [clinical, medical, patient, electronic health record, diagnosis, disease, medical imaging, MRI,
      pathology, radiology, cancer, ECG, surgical, health]
    biology and chemistry: [protein, molecule, molecular, drug discovery, genomic, gene, single-cell, chemistry, chemical,
      materials science, crystal, DNA, RNA]
    neuroscience: [brain, EEG, fMRI, brain-computer interface, cortex, neural activity, cognitive science]
    scientific machine learning: [partial differential equation, PDE, neural operator, physics-informed, operator learning,
      fluid dynamics, dynamical system, surrogate model, physics, scientific discovery]
    earth and climate: [remote sensing, satellite, weather, climate, geospatial, hyperspectral, agriculture, earth observation]
    finance: [financial, trading, stock market, portfolio, credit risk, fraud]
    engineering: [wireless, power grid, manufacturing, traffic, chip design, predictive maintenance, battery, industrial]
  Neighbouring fields:
    quantum computing: [quantum, qubit, quantum circuit, quantum machine learning]
    mathematics: [random matrix, Hilbert space, Banach space, polytope, Sobolev, eigenvalue, Markov chain, random walk,
      concentration inequality, ergodic, conjecture, polynomial, inequality, stochastic differential equation]

# Spellings that are one tag. Well-known acronyms, such as LLM, are understood already.
same:
  large language models: [LLM]
  reinforcement learning: [RL, deep RL]
  generative models: [generative modeling]
  diffusion models: [diffusion]
  knowledge distillation: [distillation]
  convolutional neural networks: [convolutional network, ConvNet]
  graph neural networks: [graph network]
  interpretability: [interpretable machine learning]

# A paper gets one of the topics above only if it uses two of these phrases. That keeps a paper on, say, surgery out of
# "healthcare", which here means machine learning for health. Delete the list to give those topics to any paper.
field: [learning, learn, learned, learner, learnable, neural, deep, train, training, trained, pretrained, pretraining,
  fine-tuning, dataset, benchmark, algorithm, algorithmic, transformer, language model, LLM, AI, artificial intelligence,
  embedding, classifier, gradient, optimization, inference, state-of-the-art, baselines, token, generative, encoder,
  decoder, attention mechanism, supervised, unsupervised, robot, agentic, GPU, theorem, prove, convergence, matrix,
  lower bound, upper bound, estimator, stochastic, polynomial, regret, Bayesian, quantum, outperforms, framework,
  computational, representation, latent, architecture, we propose, we introduce, we show, norm, kernel, reasoning,
  theoretical, theoretically, empirically, approximation, Gaussian, guarantee, provably, decomposition, iteration,
  neural network, loss function, projection]
