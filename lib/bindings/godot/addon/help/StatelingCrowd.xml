<?xml version="1.0" encoding="UTF-8"?>
<class name="StatelingCrowd" inherits="StatelingNode">
  <brief_description>Runs a state chart for thousands of agents.</brief_description>
  <description>An agent is an index into the host's arrays. A property that is an array gives each agent its own element, and all agents share any other. An update is one call with all the agents in a state. Guards and actions get the agent first.</description>
  <methods>
    <method name="can_handle"><description>As [method StatelingMachine.can_handle], for one agent.</description></method>
    <method name="cancel"><description>As [method StatelingMachine.cancel], for one agent.</description></method>
    <method name="cancel_hold"><description>As [method StatelingMachine.cancel_hold], for one agent.</description></method>
    <method name="change"><description>As [method StatelingMachine.change], for one agent.</description></method>
    <method name="get_active_states"><description>As [method StatelingMachine.get_active_states], for one agent.</description></method>
    <method name="get_agents_in"><description>The agents that are in a state.</description></method>
    <method name="get_previous_state"><description>As [method StatelingMachine.get_previous_state], for one agent.</description></method>
    <method name="get_state"><description>As [method StatelingMachine.get_state], for one agent.</description></method>
    <method name="get_tag"><description>As [method StatelingMachine.get_tag], for one agent.</description></method>
    <method name="get_time_in"><description>As [method StatelingMachine.get_time_in], for one agent.</description></method>
    <method name="get_time_left"><description>As [method StatelingMachine.get_time_left], for one agent.</description></method>
    <method name="get_variable"><description>As [method StatelingMachine.get_variable], for one agent.</description></method>
    <method name="is_in"><description>As [method StatelingMachine.is_in], for one agent.</description></method>
    <method name="is_running"><description>As [method StatelingMachine.is_running], for one agent.</description></method>
    <method name="mark_ready"><description>As [method StatelingMachine.mark_ready], for one agent.</description></method>
    <method name="send"><description>As [method StatelingMachine.send], for one agent.</description></method>
    <method name="send_all"><description>Sends an event to every running agent.</description></method>
    <method name="send_buffered"><description>As [method StatelingMachine.send_buffered], for one agent.</description></method>
    <method name="send_delayed"><description>As [method StatelingMachine.send_delayed], for one agent.</description></method>
    <method name="set_variable"><description>As [method StatelingMachine.set_variable], for one agent.</description></method>
    <method name="start"><description>As [method StatelingMachine.start], for one agent.</description></method>
    <method name="stop"><description>As [method StatelingMachine.stop], for one agent.</description></method>
  </methods>
  <members>
    <member name="size" type="int">How many agents there are. Those that a larger size adds to a running crowd are stopped.</member>
  </members>
  <signals>
    <signal name="event_ignored"><description>As [signal StatelingMachine.event_ignored], for one agent.</description></signal>
    <signal name="finished"><description>As [signal StatelingMachine.finished], for one agent.</description></signal>
    <signal name="sent_to_parent"><description>As [signal StatelingMachine.sent_to_parent], for one agent.</description></signal>
    <signal name="state_entered"><description>As [signal StatelingMachine.state_entered], for one agent.</description></signal>
    <signal name="state_exited"><description>As [signal StatelingMachine.state_exited], for one agent.</description></signal>
  </signals>
</class>
