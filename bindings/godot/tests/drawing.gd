## Pixels. It also saves a picture of each preset that is named after `--`, for `check` to compare.
extends "suite.gd"

const SQUARE := """emission: (bursts: [(count: %d)]), lifetime: 9, size: (start: 100),
	color: (start: "%s"), sprite: (image: Builtin("square"), blend: %s)"""
const BACKGROUND := Color("#20242e")


func picture() -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


func shows(at: Vector2i, color: Color, what: String) -> void:
	near((await picture()).get_pixelv(at), color, 0.02, what)


func square(color := "#00ff00", blend := "Normal", count := 1) -> ArcsparkPlayer2D:
	var node := add(effect(SQUARE % [count, color, blend]), null, false)
	node.position = Vector2(256, 256)
	node.seek(1)
	return node


func sprite(color: Color, at: Vector2, parent: Node = null) -> Sprite2D:
	var image := Image.create(40, 40, false, Image.FORMAT_RGBA8)
	image.fill(color)
	var node := Sprite2D.new()
	node.texture = ImageTexture.create_from_image(image)
	node.position = at
	(parent if parent else scene).add_child(node)
	return node


func test_it_is_drawn_between_two_sprites_and_under_its_children():
	sprite(Color.RED, Vector2(215, 256))
	var node := square()
	sprite(Color.BLUE, Vector2(297, 256))
	sprite(Color.WHITE, Vector2(0, -30), node)
	await shows(Vector2i(200, 256), Color.RED, "the first sprite")
	await shows(Vector2i(225, 256), Color.GREEN, "the effect over it")
	await shows(Vector2i(285, 256), Color.BLUE, "the second sprite")
	await shows(Vector2i(256, 226), Color.WHITE, "the child")
	node.z_index = 1
	await shows(Vector2i(285, 256), Color.GREEN, "the raised effect")


func test_tint_alpha_and_visibility():
	var node := square("#ffffff")
	scene.modulate = Color(1, 0, 1, 0.5)
	node.self_modulate = Color(1, 1, 0)
	await shows(Vector2i(256, 256), BACKGROUND.lerp(Color.RED, 0.5), "the tinted effect")
	scene.hide()
	await shows(Vector2i(256, 256), BACKGROUND, "the hidden effect")
	scene.show()
	node.free()
	await shows(Vector2i(256, 256), BACKGROUND, "the freed effect")


func test_a_camera_moves_and_zooms_it():
	square()
	var camera := Camera2D.new()
	camera.position = Vector2(306, 256)
	camera.zoom = Vector2(2, 2)
	scene.add_child(camera)
	await shows(Vector2i(70, 256), Color.GREEN, "its left side")
	await shows(Vector2i(265, 256), BACKGROUND, "what is right of it")


func test_a_parallax_layer_repeats_and_scrolls_it():
	var layer := Parallax2D.new()
	layer.repeat_size = Vector2(200, 0)
	layer.repeat_times = 4
	scene.add_child(layer)
	var node := add(effect(SQUARE % [1, "#00ff00", "Normal"]), layer, false)
	node.position = Vector2(60, 256)
	node.seek(1)
	for x in [60, 260, 460]:
		await shows(Vector2i(x, 256), Color.GREEN, "the copy at %d" % x)
		await shows(Vector2i(x - 55, 256), BACKGROUND, "the gap before it")
	layer.scroll_offset.x = 100
	await shows(Vector2i(160, 256), Color.GREEN, "the scrolled copy")
	await shows(Vector2i(260, 256), BACKGROUND, "the scrolled gap")


func test_screen_is_exact_where_particles_overlap_and_under_a_tint():
	var node := square("#804000", "Screen", 3)
	var left := Color.WHITE - BACKGROUND
	var thrice := Color.WHITE - left * Color(pow(0.498, 3), pow(0.749, 3), 1)
	await shows(Vector2i(256, 256), thrice, "three layers")
	node.modulate = Color(0.5, 1, 1, 0.5)
	var tinted := Color.WHITE - left * Color(pow(0.8745, 3), pow(0.8745, 3), 1)
	await shows(Vector2i(256, 256), tinted, "three tinted layers")


func test_it_is_there_in_the_frame_of_a_camera_jump():
	var far := square()
	far.position = Vector2(9000, 256)
	far.seek(1)
	var camera := Camera2D.new()
	scene.add_child(camera)
	await shows(Vector2i(256, 256), BACKGROUND, "what is far from it")
	await process_frame
	camera.position = Vector2(9000, 256)
	camera.force_update_scroll()
	await RenderingServer.frame_post_draw
	near(root.get_texture().get_image().get_pixel(256, 256), Color.GREEN, 0.02, "the first frame")


func test_night_darkens_paint_but_not_light():
	for look in [["#00ff00", "Normal", 100], ["#00c000", "Add", 400]]:
		var node := square(look[0], look[1])
		node.position.x = look[2]
		node.seek(1)
	var night := CanvasModulate.new()
	night.color = Color(0.5, 0.5, 0.5)
	scene.add_child(night)
	await shows(Vector2i(100, 256), Color(0, 0.5, 0), "the paint")
	await shows(Vector2i(400, 256), BACKGROUND + Color(0, 0.753, 0, 0), "the light")


func test_the_presets():
	for file in OS.get_cmdline_user_args():
		var node := add(load("res://effects/%s.ron" % file), null, false)
		# A moved camera keeps the effect at the origin, where `arcspark render` has it.
		root.canvas_transform.origin = Vector2(256, 256)
		node.seek(0.45)
		expect((await picture()).save_png("%s.png" % file) == OK, file)
		node.free()
