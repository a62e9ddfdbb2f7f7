# What the server and the client share. Godot calls _iteration on each tick, and _idle on each frame.
extends SceneTree

const TICK_RATE = 60 # as in project.godot
const SPEED = 220.0
const HOST = "127.0.0.1"

var enet = NetworkedMultiplayerENet.new()
var last_told = 0.0


# Where one input takes a player. The direction is a Vector2.
func step(place, direction):
	return place + direction.normalized() * SPEED / TICK_RATE


# The value of --NAME=VALUE.
func option(name, default):
	for word in OS.get_cmdline_args():
		if word.begins_with("--%s=" % name):
			return word.split("=", true, 1)[1]
	return default


func send(message):
	enet.transfer_mode = NetworkedMultiplayerPeer.TRANSFER_MODE_UNRELIABLE_ORDERED
	enet.put_var(message)


func receive():
	var messages = []
	enet.poll()
	while enet.get_available_packet_count() > 0:
		messages.append(enet.get_var())
	return messages


# The time stays in a plain float, which has 64 bits. A Vector2 has 32, and would round it to minutes.
func unix_time():
	return OS.get_system_time_msecs() / 1000.0


# Prints a telemetry line. Standard error is never buffered, so the line is out at once.
func tell_netlab(line, time = unix_time()):
	if time > last_told: # a log's time may never fall, and max() has only 32 bits
		last_told = time
	line.t = last_told
	printerr("netlab: ", to_json(line))


# JSON has no Vector2.
func as_lists(places):
	var lists = {}
	for player in places:
		lists[player] = [places[player].x, places[player].y]
	return lists
