# A Godot 3 game that runs Populace beside it, in lockstep with its physics. Godot moves the bodies.
#
#     POPULACE=PATH_TO_POPULACE godot3-server --path examples/godot -s host.gd
extends SceneTree

const TILES = ["###########", "#....#....#", "#....+....#", "#....#....#", "###########"]
const PIXELS_A_METRE = 32.0
const MAX_SECONDS = 60

var socket = WebSocketClient.new()
var token = Crypto.new().generate_random_bytes(16).hex_encode()
var url_file = OS.get_user_data_dir().plus_file("populace-%d.url" % OS.get_process_id())
var is_connecting = false
var is_awaiting_report = true
var seq = 0
var ack = 0
# What the next update will say, besides the moves.
var news = {}
var bodies = {}
var wishes = {}


func _initialize():
	start_server()
	socket.connect("connection_established", self, "say_hello")
	socket.connect("data_received", self, "receive")
	socket.connect("connection_error", self, "fail", ["cannot connect"])
	add_body("thief", Vector2(8.5, 1.5))
	add_body("guard", Vector2(1.5, 3.5))
	news = {
		"owns": {"movement": "host"},
		"grids": [{"id": "jail", "tiles": TILES}],
		"entities": [
			{"id": "thief", "proto": "Player", "mirror": true, "x": 8.5, "y": 1.5},
			{"id": "guard", "proto": "Constable", "x": 1.5, "y": 3.5, "blackboard": {"Suspect": {"entity": "thief"}}},
		],
	}


# Godot cannot read a running program's output, so the server leaves its URL in a file.
func start_server():
	var program = OS.get_environment("POPULACE") if OS.has_environment("POPULACE") else find_populace()
	var arguments = ["serve", "--sidecar", "--exit-with-parent", "--port", "0", "--url-file", url_file]
	arguments += ["--host-token", token, "--tick-rate", str(Engine.iterations_per_second)]
	arguments += ["--prototypes", ProjectSettings.globalize_path("res://guard.yml")]
	if program.ends_with(".js"):
		arguments.push_front(program)
		program = "node"
	Directory.new().remove(url_file)
	OS.execute(program, arguments, false)


# On Windows, npm installs the command as populace.cmd, which only a shell can run. Node can run the script behind it.
func find_populace():
	for folder in OS.get_environment("PATH").split(";" if OS.get_name() == "Windows" else ":"):
		if not File.new().file_exists(folder.plus_file("populace.cmd")):
			continue
		for package in ["node_modules/populace", "../populace"]:  # Installed globally, or in a project.
			var script = folder.plus_file(package).plus_file("dist/apps/cli/dist/bin.js")
			if File.new().file_exists(script):
				return script
	return "populace"


func add_body(id, metres):
	bodies[id] = KinematicBody2D.new()
	bodies[id].position = metres * PIXELS_A_METRE
	root.add_child(bodies[id])


func _iteration(_delta):
	if OS.get_ticks_msec() > MAX_SECONDS * 1000:
		fail("no arrest was made in time")
	if not is_connecting:
		connect_when_ready()
		return
	socket.poll()
	if is_awaiting_report:
		return
	news.moves = []
	for id in bodies:
		bodies[id].move_and_slide(wishes.get(id, Vector2.ZERO) * PIXELS_A_METRE)
		var metres = bodies[id].position / PIXELS_A_METRE
		news.moves.append([id, metres.x, metres.y])
	seq += 1
	var update = {"type": "update", "seq": seq, "ack": ack, "step": 1}
	for part in news:
		update[part] = news[part]
	news = {}
	is_awaiting_report = true
	send(update)


func connect_when_ready():
	var file = File.new()
	if not file.file_exists(url_file):
		return
	file.open(url_file, File.READ)
	socket.connect_to_url(file.get_line())
	file.close()
	Directory.new().remove(url_file)
	is_connecting = true


func say_hello(_protocol):
	socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	send({"type": "hello", "version": 1, "role": "host", "token": token, "lockstep": true})


func send(message):
	socket.get_peer(1).put_packet(to_json(message).to_utf8())


func receive():
	var message = parse_json(socket.get_peer(1).get_packet().get_string_from_utf8())
	if message.type == "error":
		fail(message.text)
	if message.type != "report":
		return
	for problem in message.problems:
		fail("%s: %s" % [problem.at, problem.message])
	for move in message.moves:
		wishes[move[0]] = Vector2(move[4], move[5])
	for event in message.events:
		hear(event)
	ack = message.n
	is_awaiting_report = false


func hear(event):
	match event.type:
		"opened":
			print("%s opens the door" % event.by)
		"crossedPortal", "crossedLink", "leftLink":
			bodies[event.entity].position = Vector2(event.x, event.y) * PIXELS_A_METRE
		"request":
			var suspect = event.fields.suspect.entity
			var metres = bodies[event.entity].position.distance_to(bodies[suspect].position) / PIXELS_A_METRE
			print("%s arrests %s from %.1f m" % [event.entity, suspect, metres])
			bodies[suspect].queue_free()
			bodies.erase(suspect)
			news = {"remove": [suspect], "answers": [{"request": event.request, "status": "done"}]}
		"removed":
			print("%s is taken away" % event.entity)
			quit()


func fail(text):
	printerr(text)
	quit(1)
