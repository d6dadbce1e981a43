## Plays the example project, with its keys.
extends "suite.gd"


func press(code: Key, is_down: bool) -> void:
	var key := InputEventKey.new()
	key.keycode = code
	key.pressed = is_down
	Input.parse_input_event(key)


func items(boss: ArcsparkPlayer2D) -> int:
	return boss.get_particles().filter(func(it): return it.emitter == "items").size()


func test_ships_ride_missiles_hit_a_bomb_gives_items_and_a_rewind_takes_it_all_back():
	var game: Node = load("res://main.tscn").instantiate()
	scene.add_child(game)
	await frames(60)
	var ships := get_nodes_in_group("ships")
	var seats: Array = game.squad.get_particles().filter(func(it): return it.emitter == "ships")
	near(ships.size(), seats.size(), 0, "the count of riders")
	near(ships[0].global_position, seats[0].position, 0.01, "the first ship's place")
	ships[0].free()
	await frames(2)
	near(get_nodes_in_group("ships").size(), seats.size() - 1, 0, "the count after one is freed")
	press(KEY_B, true)
	await frames(3)
	expect(items(game.boss) > 10, "a bomb turns bullets into items")
	press(KEY_R, true)
	await frames(20)
	press(KEY_R, false)
	near(items(game.boss), 0, 0, "the count of items after a rewind")
	near(get_nodes_in_group("ships").size(), seats.size(), 0, "the count of ships after a rewind")
	var reached := []
	game.missiles.particle_event.connect(func(event): reached.append(event.has("target")))
	await frames(300)
	expect(true in reached, "a missile names the ship that it reached")
