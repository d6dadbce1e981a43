## The node as a script uses it, at a fixed 60 frames a second.
extends "suite.gd"

const ONE := "emission: (bursts: [(count: 1)]), lifetime: 2,"
const RIGHT := ONE + "ballistic: Polar(travel: (speed: 100), direction: (angle: 0)),"


func place(node: ArcsparkPlayer2D) -> Vector2:
	return node.get_particles()[0].position


func test_a_parent_moves_turns_scales_and_flips_it():
	scene.transform = Transform2D(PI / 2, Vector2(2, 2), 0, Vector2(30, 40))
	var node := add(effect(RIGHT), null, false)
	node.position = Vector2(5, 0)
	node.seek(1)
	near(place(node), Vector2(30, 250), 0.01, "the turned particle")
	scene.transform = Transform2D(0, Vector2(-1, 1), 0, Vector2.ZERO)
	node.seek(1)
	near(place(node), Vector2(-105, 0), 0.01, "the flipped particle")


func test_world_particles_stay_behind_and_local_ones_follow():
	var world := add(effect(ONE))
	var local := add(effect(ONE + "space: Local"))
	await frames(3)
	scene.position = Vector2(70, 0)
	await frames(3)
	near(place(world), Vector2.ZERO, 0.01, "the World particle")
	near(place(local), Vector2(70, 0), 0.01, "the Local particle")


func test_it_follows_pause_and_time_scale():
	var node := add(effect(ONE))
	await frames(2)
	paused = true
	var before := node.get_time()
	await frames(5)
	near(node.get_time(), before, 0, "the paused time")
	paused = false
	Engine.time_scale = 0.5
	node.speed_scale = 3
	await frames(2)
	before = node.get_time()
	await frames(10)
	near(node.get_time() - before, 0.25, 1e-4, "ten scaled frames")
	Engine.time_scale = 1


func test_a_move_while_the_tree_is_paused_leaves_no_births_on_the_way():
	var node := add(effect("emission: (rate: 600), size: (start: 2)"))
	await frames(3)
	paused = true
	node.position.x = 600
	await frames(2)
	paused = false
	await frames(1)
	expect(node.get_hits_in_circle(Vector2(300, 0), 280).is_empty(), "births are smeared")


func test_a_parameter_of_the_wrong_kind_is_forgotten():
	var declared := 'parameters: {"power": Number(value: 1)},'
	var node := add(effect(ONE, declared))
	node.set_parameter("power", 0.5)
	expect(not node.set_parameter("power", Color.RED), "a colour is taken")
	node.effect = null
	node.effect = effect(ONE, declared)
	near(node.get_parameter("power"), 0.5, 0, "the remembered value")


func test_the_lines_on_the_site_keep_a_loop_playing():
	#region
	var player := ArcsparkPlayer2D.new()
	player.effect = load("res://fountain.ron")
	player.position = Vector2(400, 300)
	scene.add_child(player)
	#endregion
	await frames(400)
	expect(player.get_bounds().has_point(Vector2(400, 290)) and player.is_playing(), "it has ended")


func test_without_autoplay_it_waits():
	var node := add(effect(ONE), null, false)
	await frames(3)
	expect(node.get_live_count() == 0 and not node.is_playing(), "it has started")
	node.seek(0.5)
	await frames(3)
	expect(node.get_live_count() == 1 and node.get_time() == 0.5, "a seek holds")
	node.play()
	await frames(3)
	near(node.get_time(), 0.55, 1e-4, "the time after play")


func test_play_once_plays_one_cycle_at_a_global_place_and_frees_itself():
	scene.position = Vector2(100, 0)
	var loop := effect(
		"emission: (bursts: [(count: 3)]), lifetime: 0.2", "looping: true, duration: 0.25,"
	)
	var node := ArcsparkPlayer2D.play_once(loop, scene, Vector2(7, 9))
	var heard := []
	node.particle_event.connect(func(event): heard.append(event.kind))
	node.finished.connect(func(): heard.append("finished"))
	near(place(node), Vector2(7, 9), 0.01, "the particle")
	await frames(30)
	expect(heard.count("birth") == 3 and heard.count("death") == 3, str(heard))
	expect(heard.count("finished") == 1 and not is_instance_valid(node), "it is still there")


func test_a_handler_may_call_the_node():
	var node := add(effect(ONE))
	node.particle_event.connect(func(event): node.kill(event.id))
	await node.finished
	expect(node.get_time() < 0.1, "the particle was not killed")


func test_parameters_are_properties_that_animate_and_are_saved():
	var driven := (
		ONE + 'size: (start: 100), drives: [(by: Parameter("power"), property: Size, live: true)]'
	)
	var node := add(
		effect(driven, 'parameters: {"power": Number(value: 1), "team": Color("#ff0000")},')
	)
	node.name = "Effect"
	node.owner = scene
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Effect:parameters/power")
	animation.track_insert_key(0, 0, 1.0)
	animation.track_insert_key(0, 1, 0.0)
	var animator := AnimationPlayer.new()
	var library := AnimationLibrary.new()
	library.add_animation("fade", animation)
	animator.add_animation_library("", library)
	scene.add_child(animator)
	animator.play("fade")
	animator.seek(0.75, true)
	near(node.get_particles()[0].size.x, 25, 0.01, "the animated size")
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://saved.tscn")
	expect(not "team" in FileAccess.get_file_as_string("res://saved.tscn"), "a default is saved")
	var copy: Node = load("res://saved.tscn").instantiate()
	near(copy.get_child(0).get_parameter("power"), 0.25, 1e-6, "the saved value")
	near(copy.get_child(0).get("parameters/team"), Color.RED, 0, "the colour")
	copy.free()


func test_a_target_follows_a_node_and_outlives_it():
	var homing := (
		ONE + 'ballistic: Homing(target: "foe", travel: (speed: 400), turn_rate: 2000, radius: 4)'
	)
	var node := add(effect(homing, 'targets: {"foe": (500, 0)},'))
	var foe := Node2D.new()
	scene.add_child(foe)
	node.set_target("foe", foe)
	foe.position = Vector2(0, 120)
	var events := []
	node.particle_event.connect(events.append)
	await frames(40)
	var arrival = events.filter(func(event): return event.kind == "arrival")[0]
	near(arrival.position, Vector2(0, 120), 4.1, "the arrival")
	foe.free()
	await frames(2)


func test_triggers_and_signals():
	var node := add(effect(RIGHT), null, false)
	expect(node.trigger(Vector2(10, 10)), "the trigger was refused")
	node.trigger_with(Vector2.ZERO, {rotation = PI / 2, scale = 2, tint = Color.BLUE})
	node.advance(1)
	var found := node.get_particles()
	expect(found.size() == 2, "only the triggers play")
	near(found[0].position, Vector2(110, 10), 0.01, "the plain one")
	near(found[1].position, Vector2(0, 200), 0.01, "the turned one")
	near(found[1].color, Color.BLUE, 0.01, "its tint")
	var waiting := add(effect(ONE + 'starts: On("fire")'))
	expect(waiting.get_live_count() == 0, "it did not wait")
	expect(waiting.send_signal("fire") and waiting.get_live_count() == 1, "it did not answer")


func test_hits_and_obstacles():
	var node := add(effect(RIGHT + "size: (start: 2), collision: (bounce: 1)"), null, false)
	node.set_obstacles(
		[PackedVector2Array([Vector2(100, -50), Vector2(100, 50)]), Rect2(0, 90, 5, 5)]
	)
	node.advance(0.5)
	expect(node.get_hits_in_circle(Vector2(25, 0), 3).size() == 1, "the path is not hit")
	var hit := node.get_hits_in_circle(Vector2(25, 0), 3, ["dots"])[0]
	near(hit.contact, Vector2(22, 0), 0.1, "the contact")
	expect(node.get_hits_in_rect(Rect2(60, -5, 10, 10)).is_empty(), "a place ahead is hit")
	node.advance(1)
	near(place(node), Vector2(50, 0), 3, "the bounced particle")
	expect(node.get_bounds().has_point(place(node)), "it is outside the bounds")


func test_a_save_reloads_it_and_a_broken_save_does_not():
	var text := "(version: 1, emitters: [(emission: (bursts: [(count: %s)]), lifetime: 9)])"
	var node := add(load(write("res://edited.ron", text % "1")))
	await frames(2)
	write("res://edited.ron", text % "25")
	await frames(2)
	expect(node.get_live_count() == 25, "it has the old effect")
	write("res://edited.ron", text % "many")
	await frames(2)
	expect(node.get_live_count() == 25, "it lost the effect")


func test_it_loads_on_a_thread():
	ResourceLoader.load_threaded_request("res://effects/sampler.ron")
	var loaded: ArcsparkEffect = ResourceLoader.load_threaded_get("res://effects/sampler.ron")
	expect(loaded.get_duration() == 4 and loaded.duplicate().get_duration() == 4, "it is empty")


## `check` reads the errors that these log.
func test_mistakes_are_refused():
	expect(load(write("res://bad.ron", "(version: 1,\nloping: true)")) == null, "a bad file loads")
	expect(load("res://missing.ron") == null, "a missing file loads")
	var node := add(effect(ONE))
	expect(not node.set_parameter("nope", 1), "an unknown parameter is taken")
	expect(not node.set_target("nope", Vector2.ZERO), "an unknown target is taken")
	expect(not node.trigger_with(Vector2.ZERO, {txet = "1"}), "an unknown option is taken")
	expect(not node.set_obstacles([5]), "a number is an obstacle")
	expect(not add(null).send_signal("fire"), "no effect takes a signal")
	expect(ArcsparkPlayer2D.play_once(null, scene, Vector2.ZERO) != null, "null gives no node")
