# The authority. It runs inputs as they arrive, and sends everyone a snapshot on every third tick.
#
#	godot3-server --path examples/godot -s server.gd --port=7777
extends "game.gd"

const TICKS_PER_SNAPSHOT = 3

var tick = 0
var places = {}
var newest_inputs = {}


func _initialize():
	Engine.target_fps = TICK_RATE
	enet.set_bind_ip(HOST)
	enet.server_relay = false
	if enet.create_server(int(option("port", "7777"))) != OK:
		quit(1)


func _iteration(_delta):
	if enet.get_connection_status() != enet.CONNECTION_CONNECTED:
		return
	for message in receive():
		run_inputs(message.player, message.inputs)
	tick += 1
	tell_netlab({"tick": tick, "truth": as_lists(places), "inputs": newest_inputs})
	if tick % TICKS_PER_SNAPSHOT == 0:
		send({"tick": tick, "places": places, "inputs": newest_inputs})


# A packet repeats every input that is not yet acknowledged, so most have been run before.
func run_inputs(player, inputs):
	if not player in places:
		places[player] = Vector2(0, 50 * places.size())
		newest_inputs[player] = 0
	for number in inputs:
		if number > newest_inputs[player]:
			places[player] = step(places[player], inputs[number])
			newest_inputs[player] = number
