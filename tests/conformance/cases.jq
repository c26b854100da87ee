# Reads a conformance case. The input is the list of JSON values in its file.

def configuration:
  if type == "array" then ["config"] + sort | join(" ")
  else error("a configuration must be a list of ids") end;

def event_name:
  if type == "string" and test("^[^\\s#@=][^\\s=]*$") then .
  else error("\(tojson) cannot be sent as an event") end;

# The start and each step, with the line that it must give. Passing time may give any.
def plan:
  if length == 1 then .[0] else error("the file must hold one JSON object") end
  | [{expected: (.initialConfiguration | configuration)},
     (.events[]
      | (select(.after) | {step: "@\(.after)ms"}),
        {step: (.event.name | event_name), expected: (.nextConfiguration | configuration)})];

def steps: plan[1:][].step;

# Where the output of `stateling run --brief` first departs from the plan, if it does.
def difference($output):
  ($output | split("\n") | map(select(startswith("config")))) as $lines
  | plan
  | first(
      (select(length != ($lines | length))
       | "expected \(length) config lines, but got \($lines | length)"),
      (to_entries[]
       | select(.value.expected and .value.expected != $lines[.key])
       | (if .key == 0 then "at the start" else "after step \(.key), \(.value.step)" end)
         + ": expected \"\(.value.expected)\", but got \"\($lines[.key])\""));
