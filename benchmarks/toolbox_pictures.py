"""Make the pictures of docs/toolbox.md, in docs/images.

    python benchmarks/toolbox_pictures.py

Set QT_QPA_PLATFORM=offscreen where there is no display. The last picture needs pdflatex and pdftoppm.
"""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from session import save_picture, session

import goscl_gui as goscl
from goscl_gui.diagram.views.nested import nested_view

WIDTH, LOW, HIGH = 1100, 440, 560

with session(WIDTH, HIGH) as user:

    def enter(name, text):
        user.find(name).setText(text)
        QTest.keyClick(user.find(name), Qt.Key.Key_Return)

    user.open("sample:quadrilaterals")
    user.settle()
    user.choose("panel.concept")
    user.choose("beside")
    user.picture("toolbox-beside")
    user.choose("beside")

    user.choose("structure")
    user.click("Show These Five")
    user.picture("toolbox-structure")
    user.store.select([])
    user.choose("panel.structure")

    user.window.resize(WIDTH, LOW)
    user.choose("table.arrows")
    user.choose("table.reducible")
    user.picture("toolbox-arrows")
    user.choose("table.arrows")
    user.choose("table.reducible")

    user.choose("tab.rules")
    user.picture("toolbox-rules")
    enter("Rule to check", "equal diagonals, perpendicular diagonals -> right angles")
    user.picture("toolbox-derivation")

    user.window.resize(WIDTH, HIGH)
    user.choose("tab.diagram")
    user.choose("exploration")
    for answer in ("Start", "Yes", "Yes"):
        user.click(answer)
    user.click("No…")
    user.find("Name of the counterexample").setText("orthodiagonal quadrilateral")
    user.click("mirror axis: no")
    user.picture("toolbox-counterexample")
    user.click("Add Counterexample")
    user.picture("toolbox-question")

with session(WIDTH, 760) as user:
    user.open("sample:quadrilaterals")
    user.settle()
    user.choose("panel.concept")
    outer = ("parallel pair", "mirror axis")
    user.store.reshape("Nest", lambda shown: shown.document.viewing(nested_view(shown.context, outer, None)))
    user.picture("toolbox-nested")

shapes = goscl.load("sample:quadrilaterals")
with tempfile.TemporaryDirectory() as folder:
    figure = Path(folder, "figure.tex")
    goscl.draw(shapes, figure, theme="mono", numbers=True, width=85, text_size=9)
    documents = [goscl.latex(each) for each in (shapes, goscl.build(shapes), goscl.rules(shapes, 0))]
    table, concepts, rules, picture = (
        text.split(r"\begin{document}")[1].split(r"\end{document}")[0] for text in (*documents, figure.read_text())
    )
    Path(folder, "paper.tex").write_text(
        r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage[paperwidth=21cm, paperheight=30cm, margin=1cm]"
        r"{geometry}\usepackage{lmodern, tikz, array, booktabs, longtable}\pagestyle{empty}\begin{document}\noindent"
        rf"\parbox{{9cm}}{{{table}}}\hfill\parbox{{9cm}}{{{picture}}}{concepts}{rules}\end{{document}}"
    )
    for _ in range(2):
        subprocess.run(["pdflatex", "-interaction=batchmode", "paper.tex"], cwd=folder, check=True)
    subprocess.run(["pdftoppm", "-r", "110", "-png", "-singlefile", "paper.pdf", "paper"], cwd=folder, check=True)
    page = Image.open(Path(folder, "paper.png"))
    save_picture(page, "toolbox-paper")
