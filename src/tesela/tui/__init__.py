"""Interactive terminal screens, made with Textual. Each shows scenes and holds no game rule."""
