<?xml version="1.0" encoding="UTF-8"?>
<class name="StatelingChart" inherits="Resource">
  <brief_description>States and transitions, from an SCXML file or from a script.</brief_description>
  <description>Load a [code].scxml[/code] file, or make a chart with [code]new()[/code] and add to it. Give it to a [StatelingMachine] or a [StatelingCrowd]. Many nodes can share one chart. In a debug build, saving the file reloads it in the running game.</description>
  <methods>
    <method name="add_constant"><description>Adds a constant, which each node can tune as its property [code]constants/NAME[/code].</description></method>
    <method name="add_state"><description>Adds a state. A machine starts in the first. The options are [code]parent[/code], [code]initial[/code], [code]kind[/code], [code]enter[/code], [code]exit[/code], [code]update[/code], [code]update1[/code], [code]hold[/code], [code]hold_until_ready[/code], [code]tags[/code], [code]done[/code] and [code]resume[/code]. Code is a method's name or a [Callable]. [code]enter[/code] and [code]exit[/code] may also be statements.</description></method>
    <method name="add_transition"><description>Adds a transition. An empty [param from] means any state, and an empty [param to] means staying. The options are [code]event[/code], [code]cond[/code], [code]action[/code], [code]after[/code], [code]until[/code], [code]blend[/code], [code]skip_exit[/code], [code]reenter[/code], [code]force[/code], [code]first[/code] and [code]defer[/code]. A time is a number of seconds, or a [String] with an expression in milliseconds.</description></method>
    <method name="add_variable"><description>Adds a variable that each character owns, unless its host has a property of that name. With a [param state], it gets its value again at each entry of that state.</description></method>
    <method name="get_events"><description>The names of the events that the chart takes.</description></method>
    <method name="get_states"><description>The names of all states.</description></method>
    <method name="is_valid"><description>Whether the chart has states and no errors. Errors are in the log.</description></method>
  </methods>
  <members>
    <member name="rows" type="Array">What a script has added, so that the chart can be saved as a resource.</member>
    <member name="source" type="PackedByteArray">The bytes of the SCXML file.</member>
    <member name="store_length" type="int">How many buffered, delayed and deferred events can wait in one character.</member>
  </members>
</class>
