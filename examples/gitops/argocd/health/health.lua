-- Argo CD's health check for MiningJob and MiningSchedule. Both report through
-- the conditions that kstatus reads, so one script serves the two kinds.
local status = obj.status or {}

if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this spec" }
end

local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end
local ready = conditions.Ready or conditions.Suspended or {}
local stalled = conditions.Stalled or {}
local lastRun = conditions.LastRunSucceeded or {}

if stalled.status == "True" then
  return { status = "Degraded", message = stalled.message }
end
if ready.reason == "Suspended" then
  return { status = "Suspended", message = ready.message }
end
-- As with a CronJob, a schedule is unwell until a run succeeds again.
if lastRun.status == "False" then
  return { status = "Degraded", message = lastRun.message }
end
if ready.status == "True" then
  return { status = "Healthy", message = ready.message }
end
return { status = "Progressing", message = ready.message }
