"""Models that grow as real systems do. Every goal holds; with `-D BUG=true` one of the n units has a mistake."""
from collections.abc import Callable


def slip(i: int, n: int) -> str:
    """The condition under which unit i does its duty."""
    return "not BUG" if i == n // 2 else "true"


def tools(n: int) -> str:
    """Tools like a refund, each with its own lookup and approval, and one session and revocation for all."""
    return """type Order = id[2]
type Amount = 1..3
user { event Login  event Logout  event Revoke(order: Order) }
spec { authority Session { granted by Login  revoked by Logout } }
safeguard { var session: bool = false  on Login { session = true }  on Logout { session = false } }
""" + "".join(f"""
user {{ event Approve{i}(order: Order, amount: Amount) }}
world {{ var ok{i}: map[Order, bool] = true  event Change{i}(order: Order) {{ ok{i}[order] = not ok{i}[order] }} }}
service s{i} {{
  read Get{i}(order: Order) -> (good: bool) {{ good = ok{i}[order] }}
  write Do{i}(order: Order, amount: Amount) {{ ok{i}[order] = false }}
}}
spec {{
  claim Ok{i}(order: Order) {{
    holds when ok{i}[order]  witnessed by Get{i}(order, good: true)  invalidated by Change{i}(order) | Do{i}(order)
  }}
  authority May{i}(order: Order, amount: Amount) {{
    granted by Approve{i}(order, .amount >= amount)  revoked by Revoke(order) | Do{i}(order)
  }}
  policy Do{i} {{
    requires Ok{i}(order)  needs May{i}(order, amount)  needs Session  writes ok{i}[order]  allow good{i}: ok{i}[order]
  }}
}}
safeguard {{
  var known{i}: set[Order] = {{}}
  var fresh{i}: set[Order] = {{}}
  var limit{i}: map[Order, 0..3] = 0
  on Get{i} {{ if good {{ known{i} += order  fresh{i} += order }} }}
  on Change{i} {{ fresh{i} -= order }}
  on Approve{i} {{ limit{i}[order] = max(limit{i}[order], amount) }}
  on Revoke {{ if {slip(i, n)} {{ limit{i}[order] = 0 }} }}
  on Do{i} {{ fresh{i} -= order  limit{i}[order] = 0 }}
  check Do{i} {{
    if not session {{ reject missing_authority Session }}
    if order not in known{i} {{ reject missing_claim Ok{i}(order) }}
    if order not in fresh{i} {{ reject stale_witness Ok{i}(order) }}
    if amount > limit{i}[order] {{ reject missing_authority May{i}(order, amount) }}
    accept
  }}
}}
""" for i in range(n))


def budget(n: int) -> str:
    """Paying tools, each with its own cap, under one daily budget in cents."""
    payments = " | ".join(f"Pay{i}" for i in range(n))
    return f"""type Cents = 1..1_000_000
const DAY = 5_000_000
const CAP = 2_000_000
events Payments = {payments}
world {{ event Midnight }}
safeguard {{ var spent: 0..DAY = 0  on Midnight {{ spent = 0 }} }}
""" + "".join(f"""
service s{i} {{ write Pay{i}(amount: Cents) }}
spec {{
  policy Pay{i} {{
    provided day: sum(amount of Payments since Midnight) + amount <= DAY
    provided cap: sum(amount of Pay{i} since Midnight) + amount <= CAP
  }}
}}
safeguard {{
  var spent{i}: 0..CAP = 0
  on Midnight {{ spent{i} = 0 }}
  on Pay{i} {{ if {slip(i, n)} {{ spent += amount }}  spent{i} += amount }}
  check Pay{i} {{
    if spent + amount > DAY {{ reject unmet day }}  if spent{i} + amount > CAP {{ reject unmet cap }}  accept
  }}
}}
""" for i in range(n))


def progress(n: int) -> str:
    """Kinds of request, each with a `progress` of its own."""
    return "enum Stage { idle, asked, approved }\n" + "".join(f"""
user {{ event Ask{i} }}
service s{i} {{ write Do{i}() }}
orchestrator {{
  var stage{i}: Stage = idle
  on Ask{i} {{ if stage{i} == idle {{ stage{i} = asked }} }}
  fair step review{i} when stage{i} == asked and {slip(i, n)} {{ stage{i} = approved }}
  fair call Do{i} when stage{i} == approved {{ stage{i} = idle }}
}}
progress served{i}: stage{i} == asked leadsto stage{i} == idle
""" for i in range(n))


def grants(n: int) -> str:
    """A permission for each agent, tool and file, with n of each."""
    return f"""type Agent = id[{n}]
type Tool = id[{n}]
type File = id[{n}]
user {{ event Grant(agent: Agent, tool: Tool, file: File)  event Retire(agent: Agent)  event Delete(file: File) }}
service s {{ write Use(agent: Agent, tool: Tool, file: File) }}
spec {{
  authority May(agent: Agent, tool: Tool, file: File) {{
    granted by Grant(agent, tool, file)  revoked by Retire(agent) | Delete(file) | Use(agent, tool, file)
  }}
  policy Use {{ needs May(agent, tool, file) }}
}}
safeguard {{
  var may: map[Agent, map[Tool, map[File, bool]]] = false
  on Grant {{ may[agent][tool][file] = true }}
  on Retire {{ may[agent] = false }}
  on Delete {{ if not BUG {{ for a: Agent {{ for t: Tool {{ may[a][t][file] = false }} }} }} }}
  on Use {{ may[agent][tool][file] = false }}
  check Use {{ if may[agent][tool][file] {{ accept }}  reject missing_authority May(agent, tool, file) }}
}}
"""


def cat(count: int) -> str:
    """Tools with an approval each, whose rule is also written in `cat_rules`."""
    return f'type Doc = id[2]\nuser {{ event Reset }}\nspec {{ cat "cat{count}.cat" }}\n' + "".join(f"""
user {{ event Approve{i}(doc: Doc) }}
service s{i} {{ write Do{i}(doc: Doc) }}
spec {{ authority May{i}(doc: Doc) {{ granted by Approve{i}(doc)  revoked by Reset }} }}
spec {{ policy Do{i} {{ needs May{i}(doc) }} }}
safeguard {{
  var ok{i}: set[Doc] = {{}}
  on Approve{i} {{ ok{i} += doc }}
  on Reset {{ if {slip(i, count)} {{ ok{i} = {{}} }} }}
  check Do{i} {{ if doc in ok{i} {{ accept }}  reject missing_authority May{i}(doc) }}
}}
""" for i in range(count))


def cat_rules(count: int) -> str:
    return "let fresh = po \\ (po ; [Reset] ; po)\n" + "".join(
        f"empty Do{i} \\ range([Approve{i}] ; (fresh & same_doc))\n" for i in range(count))


def patterns(n: int) -> str:
    """A deny list of n commands, as one pattern in the specification and one each in the safeguard."""
    words = [f"{verb}{noun}" for noun in ("", "fs", "db", "key", "log") for verb in
             ("rm", "mv", "dd", "su", "kill", "drop", "wipe", "chmod", "curl", "mount")][:n]
    return f"""service shell {{ write Run(command: string) }}
spec {{ policy Run {{ provided harmless: not (command matches "\\b({'|'.join(words)})\\b") }} }}
safeguard {{ check Run {{
""" + "".join(
        f"""  if command matches "\\b{word}\\b" and ({slip(i, n)} or command like "{word}**") {{
    reject unmet harmless }}
""" if i == n // 2 else f"""  if command matches "\\b{word}\\b" {{ reject unmet harmless }}
""" for i, word in enumerate(words)) + "  accept\n} }\n"


# Each with a small and a large size.
FAMILIES: dict[str, tuple[Callable[[int], str], int, int]] = {
    "tools": (tools, 30, 300), "budget": (budget, 10, 100), "progress": (progress, 10, 100), "grants": (grants, 8, 16),
    "cat": (cat, 3, 30), "patterns": (patterns, 5, 50)}
