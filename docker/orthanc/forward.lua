-- Sends the ultrasound series of every stable study to Sonotriage, which ignores the images that it already has.
function OnStableStudy(studyId)
  for _, series in ipairs(ParseJson(RestApiGet('/studies/' .. studyId .. '/series'))) do
    if series.MainDicomTags.Modality == 'US' then
      RestApiPost('/modalities/sonotriage/store', DumpJson({Resources = {series.ID}, Asynchronous = true}, true))
    end
  end
end

-- Orthanc does not retry by itself, so a study that arrived while Sonotriage was down would never be analysed.
function OnHeartBeat()
  for _, job in ipairs(ParseJson(RestApiGet('/jobs?expand'))) do
    if job.Type == 'DicomModalityStore' and job.State == 'Failure' then
      RestApiPost('/jobs/' .. job.ID .. '/resubmit', '')
    end
  end
end
