groups:
  Talkers:
    language models: [LLM, large language model, chain-of-thought]
    committees: [mixture of experts, multi-agent system, agent]
  Painters:
    pictures: [diffusion model, image]
same:
  language models: [LLMs]
