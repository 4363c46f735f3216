SELECT s.id, json_object(
  'info', json_object('id', s.id, 'directory', s.directory, 'parentID', s.parent_id),
  'messages', json((
    SELECT json_group_array(json_object(
      'info', json_remove(m.data, '$.summary.diffs', '$.system'),
      'parts', json((
        SELECT json_group_array(json_remove(
          p.data, '$.url', '$.state.attachments', '$.state.metadata.output', '$.state.metadata.diff',
          '$.state.metadata.filediff', '$.state.metadata.files', '$.state.metadata.diagnostics'
        ) ORDER BY p.id)
        FROM part p WHERE p.message_id = m.id AND p.data ->> 'type' <> 'reasoning'
      ))
    ) ORDER BY m.time_created, m.id)
    FROM message m WHERE m.session_id = s.id
  ))
) AS export
FROM session s WHERE s.time_updated >= :since
