# A player. It predicts its own moves, and draws the others --buffer seconds in the past. A bot holds the keys.
#
#	godot3-server --path examples/godot -s client.gd --port=7777 --player=p1 --buffer=0.1
extends "game.gd"

const FRAME_RATE = 100
const BOT_RANGE = 200 # from the middle, along each axis

var me = option("player", "p1")
var buffer = float(option("buffer", "0.1"))

var next_turn = 0.0 # Unix time
var direction = Vector2()
var newest_input = 0
var unacknowledged = {} # directions, by the input's number
var predicted = Vector2()

var snapshots = []
var snapshots_received = 0
var clock_offset = 0.0 # a snapshot's mean arrival on our clock, less its time on the server's


func _initialize():
	seed(me.hash()) # each bot plays its own way, and alike each time
	Engine.target_fps = FRAME_RATE
	if enet.create_client(HOST, int(option("port", "7777"))) != OK:
		quit(1)
	enet.set_target_peer(enet.TARGET_PEER_SERVER)


func _iteration(_delta):
	if enet.get_connection_status() != enet.CONNECTION_CONNECTED:
		return
	play_bot()
	newest_input += 1
	unacknowledged[newest_input] = direction
	predicted = step(predicted, direction)
	send({"player": me, "inputs": unacknowledged})


func _idle(_delta):
	var now = OS.get_ticks_usec() / 1000000.0
	for snapshot in receive():
		if me in snapshot.places:
			remember(snapshot, now)
			reconcile(snapshot)
	if snapshots.empty():
		return
	play_bot()
	var places = interpolate((now - clock_offset - buffer) * TICK_RATE)
	places[me] = predicted
	tell_netlab({"draw": as_lists(places), "input": newest_input})


func remember(snapshot, now):
	if snapshots.empty():
		next_turn = unix_time()
	snapshots.append(snapshot)
	snapshots_received += 1
	var offset = now - float(snapshot.tick) / TICK_RATE
	clock_offset += (offset - clock_offset) / min(snapshots_received, 40) # about the last two seconds


# Starts from the server's word, and runs again the inputs that it had not seen.
func reconcile(snapshot):
	predicted = snapshot.places[me]
	for number in unacknowledged.keys():
		if number <= snapshot.inputs[me]:
			unacknowledged.erase(number)
		else:
			predicted = step(predicted, unacknowledged[number])


# Everyone's place at a tick, which may lie between two snapshots.
func interpolate(tick):
	while snapshots.size() > 1 and snapshots[1].tick <= tick:
		snapshots.pop_front()
	var from = snapshots[0]
	var places = from.places.duplicate()
	if snapshots.size() > 1 and tick > from.tick:
		var to = snapshots[1]
		for player in places:
			places[player] = places[player].linear_interpolate(to.places[player], inverse_lerp(from.tick, to.tick, tick))
	return places


# Never rests. At uneven times it turns towards a random place, which keeps it near the middle.
# A player's keys change between frames, so the press is dated from when it was due, and the wait for this frame counts.
func play_bot():
	if snapshots.empty() or unix_time() < next_turn:
		return
	direction = Vector2(rand_range(-BOT_RANGE, BOT_RANGE), rand_range(-BOT_RANGE, BOT_RANGE)) - predicted
	tell_netlab({"press": true}, next_turn)
	next_turn = unix_time() + rand_range(0.15, 0.6)
