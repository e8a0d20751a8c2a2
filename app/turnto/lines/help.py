"""The line commands, in brief."""

HELP = """\
Reading: look, chart, story, footnotes, rules, odds, picture, picture open, pdf.
Going on: turn N (or just N), go north (or any way), roll, choose N, answer N, bet N, eat, starve, test SCORE.
Fighting: fight, fight all, target N, evade, together, apart, power NAME on|off.
Items: take, drop, use, wield, buy or sell ITEM; take gold; swap NEW for OLD.
A new hero: pick X, unpick X, random, start; ways own-dice|one-life; store ITEM and reclaim ITEM for safekeeping.
Your hero: name TEXT; export writes the chart as a page to print.
After a win: next.
Going back: undo, retry, restart, timeline, rewind N, rewind step N.
Remembering: map, plan, label TEXT, note TEXT, journal, search WORDS, recap, summary.
On paper: turn N north turns to N, and draws that way on the plan.
Saving: save NAME, load NAME, quit. The game also saves itself after every action.
Your own dice: dice D D ...
By hand: set SCORE N [MAX], set gold N, change SCORE N, add ITEM [as weapon|special], remove ITEM, learn X, \
forget X, goto N, enemy SKILL HEALTH NAME, bonus N, end dead|won, split N.
Potions by hand: effect ITEM: restore SCORE (or SCORE +4, initial SCORE +1, nothing); doses ITEM N.
Meals by hand: set meals N; meal [LOSS] [no hunting] says that one is due.
Fights by hand: ignore hero|foe|both [ROUNDS|all] ignores those losses, and ignore none counts them again.
Settings: settings, settings NAME VALUE, odds on|off."""
