"""An animated GIF, against the time that Pillow needs just to encode the same frames."""

from timing import SEED, best_times, main, report

from tesela import Board, life
from tesela.render import picture
from tesela.render.raster import encode_gif, gif_frames


def gif():
    soup = life.soup(Board(256, surface="torus"), seed=SEED)
    animation = life.animate(soup, 199)
    frames = list(gif_frames(animation, "light"))
    ours, pillow = best_times(
        lambda: picture(animation, "gif"), lambda: encode_gif(iter(frames), 0.1), repeats=3
    )
    work = f"a {len(frames)}-frame GIF of a 256x256 soup, warm: stepping, drawing and encoding"
    report(work, f"{ours / pillow:.2f}x Pillow's time to encode them ({ours:.2f} s)")


if __name__ == "__main__":
    main(gif)
