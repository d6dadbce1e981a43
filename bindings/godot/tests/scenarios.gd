## Runs `bindings/scenarios.txt`, which `check` copies here.
extends "suite.gd"

var node: ArcsparkPlayer2D
var births := 0
var finishes := 0


func test_every_scenario() -> void:
	var scenarios := FileAccess.get_file_as_string("res://scenarios.txt").split("\n= ").slice(1)
	expect(scenarios.size() > 0, "there are no scenarios")
	for scenario in scenarios:
		var lines := scenario.strip_edges().split("\n")
		for line in lines.slice(1):
			var verb := line.get_slice(" ", 0)
			var rest := line.substr(verb.length() + 1)
			var numbers := rest.split_floats(" ")
			var found = check(verb, numbers)
			if found == null:
				await act(verb, rest, numbers)
			else:
				expect(found == int(numbers[-1]), "%s: %s gave %s" % [lines[0], line, found])
		if is_instance_valid(node):
			node.free()


func preset(text: String) -> ArcsparkEffect:
	return load(write("user://scenario_%d.ron" % text.hash(), text))


func listen(started: ArcsparkPlayer2D) -> void:
	node = started
	births = 0
	finishes = 0
	node.particle_event.connect(func(event): births += int(event.kind == "birth"))
	node.finished.connect(func(): finishes += 1)


func check(verb: String, numbers: PackedFloat64Array) -> Variant:
	var checks := {
		births = func(): return births,
		finished = func(): return finishes,
		live = func(): return node.get_live_count(),
		time = func(): return roundi(node.get_time() * 60),
		hits = func(): return hits(numbers),
	}
	return checks[verb].call() if verb in checks else null


func hits(numbers: PackedFloat64Array) -> int:
	return node.get_hits_in_circle(Vector2(numbers[0], numbers[1]), numbers[2]).size()


func act(verb: String, rest: String, numbers: PackedFloat64Array) -> void:
	match verb:
		"play":
			listen(add(preset(rest)))
		"once":
			listen(ArcsparkPlayer2D.play_once(preset(rest), scene, Vector2.ZERO))
		"swap":
			node.effect = preset(rest)
		"frames":
			await frames(int(numbers[0]))
		"move":
			node.position = Vector2(numbers[0], numbers[1])
		"resume":
			node.play()
		"off", "on":
			node.emitting = verb == "on"
		"signal":
			node.send_signal(rest)
		"trigger":
			node.trigger(Vector2(numbers[0], numbers[1]))
		_:
			node.call(verb)
