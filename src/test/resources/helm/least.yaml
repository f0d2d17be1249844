image: {repository: registry.hospital.example/sonotriage}
database: {url: "jdbc:postgresql://db.hospital.example/sonotriage", password: "db: 'word'"}
