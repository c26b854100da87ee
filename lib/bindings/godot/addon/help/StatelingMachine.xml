<?xml version="1.0" encoding="UTF-8"?>
<class name="StatelingMachine" inherits="StatelingNode">
  <brief_description>Runs a state chart for one character.</brief_description>
  <description>Put it under your character, and set its [member StatelingNode.chart]. Then call [method send] for events. While it has nothing to check, update or time, it costs no time.</description>
  <methods>
    <method name="can_handle"><description>Whether [method send] would be handled now.</description></method>
    <method name="cancel"><description>Forgets the waiting events of this name, or all.</description></method>
    <method name="cancel_hold"><description>As [method mark_ready], and it ends the state's [code]hold[/code] time too.</description></method>
    <method name="change"><description>Goes to a state without a transition. If [param exit] is [code]false[/code], the sibling that is left runs no exit.</description></method>
    <method name="get_active_states"><description>All active states, each before its children.</description></method>
    <method name="get_previous_state"><description>The leaf that was last left; that of one region if you name it.</description></method>
    <method name="get_state"><description>The active leaf; that of one region if you name it.</description></method>
    <method name="get_tag"><description>The value of a tag on the deepest active state that has it; in one region if you name it.</description></method>
    <method name="get_time_in"><description>The seconds since a state was entered; 0 if it is not active.</description></method>
    <method name="get_time_left"><description>The seconds until the next timer of an active state is due, as for a cooldown bar; 0 if it has none. [param target] chooses one of its timers.</description></method>
    <method name="get_variable"><description>The value of a variable or a constant.</description></method>
    <method name="is_in"><description>Whether a state is active.</description></method>
    <method name="is_running"><description>Whether it has started, and has not stopped or finished.</description></method>
    <method name="mark_ready"><description>Lets a state with [code]hold_until_ready[/code] be left.</description></method>
    <method name="send"><description>Offers an event now. From a callback, it waits until the step is complete. The chart reads the payload as [code]_event.data[/code].</description></method>
    <method name="send_buffered"><description>Sends an event, and keeps trying for [param seconds], as for an early jump.</description></method>
    <method name="send_delayed"><description>Sends an event after [param seconds].</description></method>
    <method name="set_variable"><description>Sets a variable. Conditions see it when they are next checked.</description></method>
    <method name="start"><description>Starts a stopped machine, in [param state] if you give one.</description></method>
    <method name="stop"><description>Exits all states.</description></method>
  </methods>
  <members>
    <member name="animation_layers" type="Dictionary">A player for each region that has its own: the region's name, and a [NodePath] from this node. In an [AnimationTree], a state machine with a region's name needs no entry here.</member>
    <member name="animation_player" type="Node">An [AnimationPlayer], [AnimationTree] or animated sprite. It plays what the active states' tag names.</member>
    <member name="animation_tag" type="StringName">The tag that names animations, as in [code]sling:anim="run"[/code].</member>
    <member name="time_scale" type="float">Slows or stops this character alone, with its animations.</member>
  </members>
  <signals>
    <signal name="event_ignored"><description>Comes when nothing handled an event, or a buffered one ran out. Connecting it makes the node slower.</description></signal>
    <signal name="finished"><description>Comes when the machine has ended in a top-level final state.</description></signal>
    <signal name="sent_to_parent"><description>Comes for a [code]&lt;send target="#_parent"&gt;[/code].</description></signal>
    <signal name="state_entered"><description>Comes just after a state's own entry code.</description></signal>
    <signal name="state_exited"><description>Comes just after a state's own exit code.</description></signal>
  </signals>
</class>
