## A small shooter: a squad on a rail, missiles, a ray, a boss, a bomb and a rewind.
extends Node2D

const SHIP: PackedScene = preload("res://ship.tscn")
const REWIND_FRAMES := 180
const SCREEN := Rect2(-20, -20, 840, 640)
const WALLS: Array[Rect2] = [Rect2(90, 330, 150, 18), Rect2(560, 330, 150, 18)]

var past: Array[Dictionary] = []
var score := 0
var boss_health := 300
var shake := 0.0
var stop_time := 0.0

@onready var hero: Node2D = $Hero
@onready var squad: ArcsparkPlayer2D = $Squad
@onready var boss: ArcsparkPlayer2D = $Boss
@onready var missiles: ArcsparkPlayer2D = $Hero/Missiles
@onready var ray: ArcsparkPlayer2D = $Hero/Ray
@onready var effects: Array[ArcsparkPlayer2D] = [squad, boss, missiles, ray]
@onready var camera: Camera2D = $Camera
@onready var hint: Label = $Hint


func _ready() -> void:
	squad.set_rider("ships", SHIP)
	squad.set_region(SCREEN, ["shots"])
	boss.set_region(SCREEN)
	missiles.set_target("enemy", "ships")
	missiles.particle_event.connect(_on_missile)
	ray.set_obstacles(WALLS)
	squad.marker.connect(_on_marker)
	boss.marker.connect(_on_marker)


func _draw() -> void:
	for wall in WALLS:
		draw_rect(wall, Color("56608a"))
		draw_rect(wall, Color("9aa6d6"), false, 2)


func _process(delta: float) -> void:
	var is_rewinding := Input.is_key_pressed(KEY_R)
	stop_time = maxf(stop_time - delta, 0)
	shake *= exp(-12 * delta)
	camera.offset = Vector2.from_angle(randf() * TAU) * shake
	for effect in effects:
		effect.speed_scale = 0 if is_rewinding or stop_time > 0 else 1
	if is_rewinding:
		rewind()
	else:
		remember()
		fight()
	hint.text = "Score %d     Mouse: move     B: bomb     Hold R: rewind" % score


func _unhandled_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if event is InputEventMouseMotion:
		hero.global_position = get_global_mouse_position()
	elif key and key.pressed and key.keycode == KEY_B:
		boss.cancel(null)
		squad.cancel(null, ["shots"])


func fight() -> void:
	for ship: Node2D in get_tree().get_nodes_in_group("ships"):
		if ray.get_hits_in_circle(ship.global_position, 14, ["ray"]):
			destroy(ship)
	if ray.get_hits_in_circle(boss.global_position, 40, ["ray"]):
		boss_health -= 1
		if boss_health == 0:
			boss.send_signal("rage")
	take_hits(squad, "shots")
	take_hits(boss, "bullets")


func take_hits(enemy: ArcsparkPlayer2D, bullets: String) -> void:
	for hit in enemy.get_hits_in_circle(hero.global_position, 4, [bullets]):
		if enemy.kill(hit.id):
			score -= 50


func destroy(ship: Node2D) -> void:
	ship.queue_free()
	score += 100


func remember() -> void:
	var snapshots := effects.map(
		func(effect: ArcsparkPlayer2D) -> ArcsparkSnapshot: return effect.snapshot()
	)
	past.append(
		{"snapshots": snapshots, "hero": hero.position, "score": score, "boss_health": boss_health}
	)
	if past.size() > REWIND_FRAMES:
		past.pop_front()


func rewind() -> void:
	if past.is_empty():
		return
	var frame: Dictionary = past.pop_back()
	hero.position = frame.hero
	score = frame.score
	boss_health = frame.boss_health
	for index in effects.size():
		effects[index].restore(frame.snapshots[index])


func _on_missile(event: Dictionary) -> void:
	if event.has("target"):
		destroy(event.target)


func _on_marker(event: Dictionary) -> void:
	shake = maxf(shake, event.shake)
	stop_time = maxf(stop_time, event.hit_stop)
