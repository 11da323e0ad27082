"""The theorem and the moves of its proof, as Markdown with typeset mathematics."""


def statement(move: str, is_general: bool) -> list[str]:
    """Give a move's lines: in the general forms, or the short ones for a zero start and rate 1."""
    rate, square = (r"\eta ", r"\eta^2 ") if is_general else ("", "")
    shadow = r"\langle u,w\rangle"
    floor = r"\langle u,w_0\rangle + m\eta\gamma" if is_general else r"m\gamma"
    ceiling = r"\|w_0\|^2 + m\eta^2R^2" if is_general else "mR^2"
    reach = rf"\sqrt{{{ceiling}}}" if is_general else r"\sqrt{m}\,R"
    result = rf"{floor} \le {reach}" if is_general else r"m \le R^2/\gamma^2"
    ending = (
        r"The left end grows like $m$ and the right like $\sqrt{m}$, so they must cross"
        if is_general
        else rf"Squaring the two ends gives ${result}$"
    )
    start = "from $w_0$ at rate $\\eta$" if is_general else "from $w = 0$"
    return {
        "theorem": [
            r"**Assume** that every signed point $z = y\,\tilde{x}$ has $\|z\| \le R$, and that "
            r"some unit vector $u$ has $u \cdot z \ge \gamma > 0$ for all of them.",
            rf"**Then**, {start} and in any order, the number of updates $m$ obeys "
            rf"${result}$, so the perceptron stops. Three moves show why.",
        ],
        "progress": [
            rf"**Every update lengthens the shadow of $w$ on $u$**, because it adds ${rate}z$, "
            r"and $u \cdot z \ge \gamma$.",
            rf"$\langle u,\,w + {rate}z\rangle = {shadow} + {rate}u \cdot z \ge {shadow} + "
            rf"{rate}\gamma$, and so after $m$ updates $\boxed{{{shadow} \ge {floor}}}$",
        ],
        "growth": [
            r"**$w$ cannot lengthen fast**, because an update happens only when "
            r"$w \cdot z \le 0$: the corner is at most 90°.",
            rf"$\|w + {rate}z\|^2 = \|w\|^2 + 2{rate}w \cdot z + {square}\|z\|^2 \le \|w\|^2 + "
            rf"{square}R^2$, and so after $m$ updates $\boxed{{\|w\|^2 \le {ceiling}}}$",
        ],
        "squeeze": [
            rf"**No shadow is longer than its vector** (Cauchy–Schwarz), which joins the first "
            rf"two moves. {ending}.",
            rf"$\boxed{{{floor} \le {shadow} \le \|w\| \le {reach}}}$",
        ],
        "minsky": [
            r"**The same squeeze as one number.** $G(w) = \langle u,w\rangle/\|w\|$ is a cosine. "
            r"Its top grows like $m$, and its bottom only like $\sqrt{m}$.",
            rf"$\boxed{{({floor}) \,/\, ({reach}) \le G(w) \le 1}}$"
            + (", where the floor holds once its top is not negative" if is_general else ""),
        ],
    }[move]
