## The node among physics steps of 1/60 s. `check` runs it at other frame rates.
extends "suite.gd"

const BULLETS := """emission: (rate: 100), size: (start: 4),
	ballistic: Polar(travel: (speed: 6000), direction: (angle: 0))"""


func hits_in_steps(node: ArcsparkPlayer2D) -> int:
	var count := 0
	for step in 90:
		await physics_frame
		for hit in node.get_hits_in_circle(Vector2(1013, 0), 1):
			# One that is still in touch is also reported until it has passed.
			count += int(hit.position.x > 1016)
	return count


func test_asked_in_each_physics_step_it_reports_each_bullet_once():
	for callback in [ArcsparkPlayer2D.PROCESS_IDLE, ArcsparkPlayer2D.PROCESS_PHYSICS]:
		var node := add(effect(BULLETS))
		node.process_callback = callback
		near(await hits_in_steps(node), 100, 0, "the count of hits with callback %d" % callback)


func test_it_can_play_in_the_physics_step():
	var node := add(effect(BULLETS))
	node.process_callback = ArcsparkPlayer2D.PROCESS_PHYSICS
	await physics_frame
	var before := node.get_time()
	for step in 7:
		await physics_frame
	near(node.get_time() - before, 7.0 / 60, 1e-5, "the time of seven steps")


func test_it_moves_evenly_with_physics_interpolation():
	physics_interpolation = true
	var node := add(effect("emission: (bursts: [(count: 1)]), lifetime: 9, space: Local"))
	var move := func(): scene.position.x += 10
	physics_frame.connect(move)
	await frames(10)
	var places := []
	for frame in 20:
		await process_frame
		places.append(node.get_particles()[0].position.x)
	for frame in 19:
		var stride: float = places[frame + 1] - places[frame]
		near(stride, 600 * root.get_process_delta_time(), 0.5, "the move in a frame")
	physics_frame.disconnect(move)
	physics_interpolation = false
