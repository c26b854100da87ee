<?xml version="1.0" encoding="UTF-8"?>
<class name="StatelingNode" inherits="Node">
  <brief_description>What [StatelingMachine] and [StatelingCrowd] have in common.</brief_description>
  <description>It runs a [StatelingChart] for a host, which is its parent. The chart uses the host's properties and methods by name. The node starts just after the host's [code]_ready()[/code].</description>
  <methods>
    <method name="bind"><description>Makes the chart call [param callable] for [param name], in place of the host's method.</description></method>
    <method name="entered"><description>The signal for the entries of one state: [code]await machine.entered("Idle")[/code]. A crowd passes the agent.</description></method>
    <method name="exited"><description>As [method entered], for its exits.</description></method>
    <method name="get_chart_hash"><description>A hash of the chart, with this node's constants. Peers can compare it before they play together.</description></method>
    <method name="get_event"><description>Inside a callback or a state's signal, the event that caused it.</description></method>
    <method name="get_payload"><description>Inside a callback or a state's signal, the payload of the event.</description></method>
    <method name="load_from_bytes"><description>Loads a save, and puts animations where the clocks are. With [param run_callbacks], it runs the exits and entries that lead to the saved states, as a late joiner needs. If it fails, it returns [code]false[/code] and changes nothing.</description></method>
    <method name="save_to_bytes"><description>Saves states, clocks, the chart's own variables and waiting events. It leaves out the host's properties, and objects.</description></method>
    <method name="tick"><description>Moves the clock by [param delta] seconds, and then runs the states' [code]update[/code]. For [constant PROCESS_MANUAL].</description></method>
    <method name="update"><description>Runs one phase of updates, from 0 to 7, and moves no clock.</description></method>
  </methods>
  <members>
    <member name="autostart" type="bool">Whether the node starts by itself.</member>
    <member name="chart" type="StatelingChart">The chart to run. Characters keep their states in a new one, as far as those still exist.</member>
    <member name="host" type="Node">Another node in place of the parent.</member>
    <member name="process_callback" type="int">Which loop runs the states' [code]update[/code] and moves the clock.</member>
    <member name="recording_path" type="String">A file to record to, for [code]stateling debug[/code]. Nodes may share one.</member>
  </members>
  <constants>
    <constant name="PROCESS_IDLE" value="1">In each drawn frame.</constant>
    <constant name="PROCESS_MANUAL" value="2">Only when you call [method tick].</constant>
    <constant name="PROCESS_PHYSICS" value="0">In each physics frame.</constant>
    <constant name="RESULT_BLOCKED" value="3">It waits for a hold to end.</constant>
    <constant name="RESULT_DONE" value="0">It was done.</constant>
    <constant name="RESULT_FAILED" value="-1">It failed, and the log says why.</constant>
    <constant name="RESULT_IGNORED" value="1">Nothing handled it.</constant>
    <constant name="RESULT_KEPT" value="4">The event is kept for later.</constant>
    <constant name="RESULT_QUEUED" value="2">It waits until the step that is running is complete.</constant>
  </constants>
</class>
