"""Rules of many states. However one is given, it becomes a decision diagram (`diagram`).

| Given as               | Module                          |
| a `.rule` file         | `search`, `rule_file`, `legend` |
| its `@TABLE`           | `transitions`, then `subsets`   |
| its `@TREE`            | `trees`                         |
| a Python function      | `functions`                     |
| History and its family | `overlays`                      |
"""
