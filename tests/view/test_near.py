from game.maze.level import Level
from game.view.board.camera import Camera
from game.view.board.near import Chunks
from game.view.board.scene import Scene
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import load_theme


def test_with_no_time_to_spare_a_busy_agent_does_not_keep_the_rest_rough():
    level, camera, chunks = Level(60, 60, b"." * 3600), Camera(), Chunks()
    painter = Painter(blank((600, 600)), load_theme("dark"), 1)
    camera.frame(painter.area, 60, 60)
    rough = []
    for frame in range(40):
        scene = Scene(level, frame, tiles=[b"#", b"."][frame % 2] + level.tiles[1:], agent=(0, 0))
        chunks.draw(painter, camera, scene, 0, lambda _, frame=frame: rough.append(frame))
    assert rough[0] == 0 and rough[-1] < 20
